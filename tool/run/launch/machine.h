#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

/// What this machine has for running CUDA programs.
namespace cutidy::tool {

struct Driver {
  unsigned version = 0; ///< The newest CUDA that it supports; 13000 is 13.0, and 0 is no driver.
  std::vector<std::string> gpus;
  std::string problem; ///< Why no GPU can be used.
};

/// Loads the driver into this process, and makes one call that `cutidy run` would see.
Driver loadDriver();

/// The same, in a process of its own.
Driver probeDriver();

/// The toolkit's, or else a name for the loader to look up. `cudaPath` may be empty.
llvm::Expected<std::string> findCupti(llvm::StringRef cudaPath);

/// One of the libraries that we inject.
llvm::Expected<std::string> findInjected(llvm::StringRef name);

inline constexpr llvm::StringRef runtimeLibrary = "libcutidy_runtime.so";
inline constexpr llvm::StringRef hostLibrary = "libcutidy_host.so";

/// "13.0" for 13000.
std::string versionText(unsigned version);

} // namespace cutidy::tool
