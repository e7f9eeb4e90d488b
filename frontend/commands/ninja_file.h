#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

struct NinjaStep {
  std::string input; ///< The first one, as it is written.
  std::string command;
};

/// The steps of a `build.ninja` that stands alone, as the one that PyTorch writes for an extension
/// does. Other files that it includes are not read.
std::vector<NinjaStep> readNinjaFile(llvm::StringRef text);

} // namespace cutidy::frontend
