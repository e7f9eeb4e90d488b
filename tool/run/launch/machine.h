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

/// Runs `loadDriver` in a child process, so that a driver that crashes does not take us with it.
Driver probeDriver();

/// The path of the toolkit's CUPTI library, or else its bare name for the loader to search for.
/// `cudaPath` may be empty.
llvm::Expected<std::string> findCupti(llvm::StringRef cudaPath);

/// The path of a library that we inject: `runtimeLibrary` or `hostLibrary`.
llvm::Expected<std::string> findInjected(llvm::StringRef name);

inline constexpr llvm::StringRef runtimeLibrary = "libcutidy_runtime.so";
inline constexpr llvm::StringRef hostLibrary = "libcutidy_host.so";

/// "13.0" for 13000.
std::string versionText(unsigned version);

} // namespace cutidy::tool
