#pragma once

#include "analysis/ir/unit.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

namespace cutidy::analysis {

/// Identifiers by which a file that never calls CUDA can still matter to the parsed ones.
struct RelatedNames {
  /// Functions, classes and globals that reach CUDA. A file that uses one may misuse its memory.
  llvm::StringSet<> provided;
  /// Functions that CUDA code calls and no unit defines.
  llvm::StringSet<> wanted;
};

RelatedNames relatedNames(llvm::ArrayRef<ir::Unit> units);

} // namespace cutidy::analysis
