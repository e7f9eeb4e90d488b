#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cutidy::tool {

llvm::Expected<std::string> findNvcc(llvm::StringRef cudaPath);

struct Program {
  std::vector<std::string> sources; ///< The first has `main`.
  std::vector<std::string> flags;

  // Set by `buildAll`.
  std::string path;
  std::string failure;
};

/// A file is a program. A folder holds one for each source with a `main`, and the rest are shared.
llvm::Expected<std::vector<Program>> findPrograms(llvm::ArrayRef<std::string> paths);

struct BuildSettings {
  std::string nvcc;
  std::string folder; ///< Where the programs go.
  bool hostDevice = false;
  unsigned jobs = 0; ///< 0 is one for each core.
};

/// With debug information, and the CUDA libraries whose headers the sources include.
void buildAll(llvm::MutableArrayRef<Program> programs, const BuildSettings &settings);

} // namespace cutidy::tool
