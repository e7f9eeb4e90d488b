#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// The value of `--cuda-path` that ignores every installed toolkit.
constexpr llvm::StringRef noToolkit = "none";

/// A CUDA toolkit. Only its headers are needed to lint.
struct Toolkit {
  std::string root;
  std::string includeFolder;
  unsigned version = 0; ///< 13000 is 13.0.
  bool bundled = false; ///< True for cutidy's own stand-in declarations.
};

/// Finds an installed toolkit. `cudaPath` is the user's choice and `nvcc` the build's compiler;
/// either may be empty.
llvm::Expected<Toolkit> findInstalledToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc = "");

/// Finds an installed toolkit, or else falls back on the bundled declarations. Fails only if
/// `cudaPath` is a path with no toolkit at it.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc = "");

/// Filters a build's include folders for use with `toolkit`. With the bundled declarations, drops
/// the folders that hold an installed toolkit's headers, since the two would clash.
std::vector<std::string> searchableWith(const Toolkit &toolkit, std::vector<std::string> folders);

/// Where the files that ship with the program are, found from the program's own path.
std::string resourceFolder();

} // namespace cutidy::frontend
