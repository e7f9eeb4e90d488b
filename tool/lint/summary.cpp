#include "tool/lint/summary.h"

#include "report/formats/text.h"
#include "report/text_format.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/base/console.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::tool {
namespace {

using report::Gap;
using support::counted;
using support::displayPath;
using support::listed;

constexpr std::size_t shortList = 5;

void say(const std::string &line) {
  llvm::errs() << "cutidy: " + support::harmless(line) + "\n";
}

template <class Paths>
std::string listPaths(const Paths &paths) {
  return listed(llvm::to_vector(llvm::map_range(paths, displayPath)), shortList);
}

void printChoices(const Coverage &coverage) {
  if (coverage.bundledHeaders)
    say("no CUDA toolkit: bundled declarations stand in for its headers");
  if (coverage.torchFolder)
    say(coverage.torchFolder->empty()
            ? "no PyTorch: bundled declarations stand in for its headers"
            : "PyTorch's headers from " + displayPath(*coverage.torchFolder));
  if (!coverage.guardsInPython.empty())
    say("no cuda-device-guard where Python selects the device: " +
        listed(llvm::to_vector(coverage.guardsInPython), shortList));
  if (!coverage.databases.empty())
    say("flags from " + listPaths(coverage.databases));
  if (!coverage.guessedFolders.empty())
    say("guessed include folders: " + listPaths(coverage.guessedFolders));
  if (!coverage.guessedMacros.empty())
    say("guessed macros: -D" + llvm::join(coverage.guessedMacros, " -D"));
  if (!coverage.recipeMacros.empty())
    say("macros from makefiles' commands: " +
        listed(llvm::to_vector(coverage.recipeMacros), shortList));
  if (!coverage.headerTemplates.empty())
    say("read in place of generated headers: " + listPaths(coverage.headerTemplates));
  if (!coverage.options.empty())
    say("also linted with: " + listed(llvm::to_vector(coverage.options), shortList));
}

std::string totals(const LintOutcome &outcome) {
  std::string line =
      outcome.findings.empty() ? "no findings" : counted(outcome.findings.size(), "finding");
  line += " in " + counted(outcome.coverage.files, "file");
  if (outcome.coverage.fromCache != 0)
    line += " (" + std::to_string(outcome.coverage.fromCache) + " from the cache)";
  if (!outcome.silenced.empty())
    line += "; " + std::to_string(outcome.silenced.size()) + " silenced by comments";
  const auto hasFix = [](const report::Finding &finding) { return !finding.fix.empty(); };
  if (const auto fixable = llvm::count_if(outcome.findings, hasFix))
    line += "; --fix can correct " + std::to_string(fixable);
  return line;
}

} // namespace

void printGaps(llvm::ArrayRef<Gap> gaps, bool quiet, bool strict) {
  const std::size_t most = strict ? SIZE_MAX : shortList;
  if (!quiet || strict)
    llvm::errs() << report::formatGaps(gapsWith(gaps, Gap::Weight::Partial), most);
  if (!quiet)
    llvm::errs() << report::formatGaps(gapsWith(gaps, Gap::Weight::Notice), most);
}

void printLastLine(const std::string &totals, llvm::ArrayRef<Gap> gaps, bool quiet) {
  if (!gaps.empty())
    say(totals + "; " + report::summarise(gaps, report::formatLocation));
  else if (!quiet)
    say(totals);
}

void printSummary(const LintOutcome &outcome, const LintRequest &request) {
  llvm::outs().flush();
  if (!request.quiet) {
    for (const report::Note &note : outcome.badComments)
      say(report::formatLocation(note.location) + ": " + note.message);
    printChoices(outcome.coverage);
  }
  const std::vector<Gap> &gaps = outcome.coverage.gaps;
  printGaps(gaps, request.quiet, request.strict);
  for (const Gap &gap : gapsWith(gaps, Gap::Weight::Failure))
    fail(displayPath(gap.location.file) + " was not analysed: " + gap.message);
  if (request.stats)
    llvm::errs() << outcome.statistics.format();
  printLastLine(totals(outcome), gaps, request.quiet);
}

} // namespace cutidy::tool
