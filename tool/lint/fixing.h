#pragma once

#include "tool/lint/lint.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::tool {

struct FixOutcome {
  unsigned fixed = 0;
  std::set<std::string> files;
  LintOutcome remaining; ///< A lint of the sources as they are now.
};

/// Applies the fixes, and lints again until there are none: one fix can uncover or unblock another.
/// `onFinding` gets each finding of any round once, while its locations are still right.
llvm::Expected<FixOutcome> fixSources(LintOutcome first,
                                      llvm::function_ref<llvm::Expected<LintOutcome>()> lintAgain,
                                      llvm::function_ref<void(const report::Finding &)> onFinding);

} // namespace cutidy::tool
