#include "tool/lint/fixing.h"

#include "report/fixes.h"

#include <llvm/ADT/STLExtras.h>

#include <tuple>

namespace cutidy::tool {

llvm::Expected<FixOutcome> fixSources(LintOutcome first,
                                      llvm::function_ref<llvm::Expected<LintOutcome>()> lintAgain,
                                      OnFindings onFindings) {
  constexpr unsigned mostRounds = 8;
  std::set<std::tuple<std::string, unsigned, std::string>> seen;
  const auto isNew = [&](const report::Finding &finding) {
    return seen.emplace(finding.location.file, finding.location.line, finding.check).second;
  };
  llvm::for_each(first.findings, isNew);
  onFindings(first.findings);

  FixOutcome outcome{.remaining = std::move(first)};
  LintOutcome &current = outcome.remaining;
  for (unsigned round = 0; round < mostRounds; ++round) {
    const report::FixPlan plan(current.findings);
    if (plan.editsByFile().empty())
      break;
    if (llvm::Error error =
            plan.apply([&](llvm::StringRef f) { return current.digests.lookup(f); }))
      return error;
    outcome.fixed += llvm::count_if(current.findings,
                                    [&](const report::Finding &f) { return plan.includes(f); });
    for (const std::string &file : llvm::make_first_range(plan.editsByFile()))
      outcome.files.insert(file);

    if (llvm::Error error = lintAgain().moveInto(current))
      return error;
    std::vector<report::Finding> uncovered;
    llvm::copy_if(current.findings, std::back_inserter(uncovered), isNew);
    onFindings(uncovered);
  }
  return outcome;
}

} // namespace cutidy::tool
