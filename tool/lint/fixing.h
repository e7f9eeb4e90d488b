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
/// `onNewFinding` gets those that `first` did not have, while their locations are still right.
llvm::Expected<FixOutcome>
fixSources(LintOutcome first, const LintRequest &request,
           llvm::function_ref<void(const report::Finding &)> onNewFinding);

} // namespace cutidy::tool
