#include "tool/lint/outcome.h"

#include "tool/base/console.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {

int exitStatus(const LintOutcome &outcome, const LintRequest &request) {
  if (!outcome.coverage.failed.empty() || (request.strict && !outcome.coverage.isWhole()))
    return exitCouldNotDo;
  const bool anyFails = llvm::any_of(outcome.findings, [&](const report::Finding &finding) {
    return fails(finding, request.failOn);
  });
  return anyFails ? exitFindings : exitClean;
}

} // namespace cutidy::tool
