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

/// Finds the programs to build. A file is one program. A folder has one for each source that
/// defines `main`, linked with all the sources that do not.
llvm::Expected<std::vector<Program>> findPrograms(llvm::ArrayRef<std::string> paths);

struct BuildSettings {
  std::string nvcc;
  std::string folder; ///< Where the programs go.
  bool hostDevice = false;
  unsigned jobs = 0; ///< 0 is one for each core.
};

/// Builds the programs with debug information, linking the CUDA libraries whose headers they
/// include.
void buildAll(llvm::MutableArrayRef<Program> programs, const BuildSettings &settings);

} // namespace cutidy::tool
