#pragma once

#include "tool/lint/outcome.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::tool {

struct FixOutcome {
  unsigned fixed = 0;
  std::set<std::string> files;
  LintOutcome remaining; ///< A lint of the sources as they are now.
};

using OnFindings = llvm::function_ref<void(llvm::ArrayRef<report::Finding>)>;

/// Applies the fixes, and lints again until there are none: one fix can uncover or unblock another.
/// `onFindings` gets each round's new findings, while their locations are still right.
llvm::Expected<FixOutcome> fixSources(LintOutcome first,
                                      llvm::function_ref<llvm::Expected<LintOutcome>()> lintAgain,
                                      OnFindings onFindings);

} // namespace cutidy::tool
