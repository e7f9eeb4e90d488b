#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cutidy::frontend {

/// An installed CUDA toolkit. Only its headers are needed to lint.
struct Toolkit {
  std::string root;
  std::string includeFolder;
  unsigned version = 0; ///< 13000 is 13.0.
};

/// `cudaPath` is the user's choice and `nvcc` the build's compiler; either may be empty.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef cudaPath, llvm::StringRef nvcc = "");

/// Where the files that ship with the program are, found from the program's own path.
std::string resourceFolder();

} // namespace cutidy::frontend
