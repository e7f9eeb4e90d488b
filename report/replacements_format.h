#pragma once

#include "report/finding.h"

#include <llvm/ADT/ArrayRef.h>

#include <string>

namespace cutidy::report {

/// The YAML that clang-tidy exports and clang-apply-replacements applies.
std::string formatReplacements(llvm::ArrayRef<Finding> findings);

} // namespace cutidy::report
