#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// The value of `--cuda-path` that sets every installed toolkit aside.
constexpr llvm::StringRef noToolkit = "none";

/// A CUDA toolkit. Only its headers are needed to lint.
struct Toolkit {
  std::string root;
  std::string includeFolder;
  unsigned version = 0; ///< 13000 is 13.0.
  bool bundled = false; ///< It is our own declarations, which stand in for one.
};

/// An installed one. `cudaPath` is the user's choice and `nvcc` the build's compiler; either may be
/// empty.
llvm::Expected<Toolkit> findInstalledToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc = "");

/// The same, or else the bundled declarations. Fails only if `cudaPath` names no toolkit.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc = "");

/// The folders of a build's flags that may be searched along with `toolkit`. The bundled
/// declarations would clash with an installed toolkit's.
std::vector<std::string> searchableWith(const Toolkit &toolkit, std::vector<std::string> folders);

/// Where the files that ship with the program are, found from the program's own path.
std::string resourceFolder();

} // namespace cutidy::frontend
