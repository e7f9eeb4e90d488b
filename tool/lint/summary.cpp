#include "tool/lint/summary.h"

#include "report/text_format.h"
#include "support/paths.h"
#include "support/wording.h"
#include "tool/base/console.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutidy::tool {
namespace {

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

void printList(const std::string &heading, llvm::ArrayRef<std::string> lines, bool inFull) {
  if (lines.empty())
    return;
  say(heading);
  const std::size_t shown = inFull ? lines.size() : shortList;
  for (const std::string &line : lines.take_front(shown))
    llvm::errs() << "  " + support::harmless(line) + "\n";
  if (lines.size() > shown)
    llvm::errs() << "  and " << lines.size() - shown << " more; --strict lists them all\n";
}

void printGaps(const Coverage &coverage, bool inFull) {
  const std::vector<std::string> flags(coverage.flagErrors.begin(), coverage.flagErrors.end());
  printList("some compiler flags were lost:", flags, inFull);

  std::vector<std::string> files;
  files.reserve(coverage.partial.size());
  for (const auto &[file, gaps] : coverage.partial)
    files.push_back(displayPath(file) + ": " + describe(gaps));
  printList(counted(files.size(), "file") + " analysed only in part:", files, inFull);

  std::vector<std::string> functions;
  functions.reserve(coverage.unfinished.size());
  for (const driver::Unfinished &each : coverage.unfinished)
    functions.push_back(report::formatLocation(each.location) + ": " + describe(each));
  printList(counted(functions.size(), "function") + " analysed only in part:", functions, inFull);
}

void printChoices(const Coverage &coverage) {
  if (coverage.bundledHeaders)
    say("no CUDA toolkit: bundled declarations stand in for its headers");
  if (!coverage.databases.empty())
    say("flags from " + listPaths(coverage.databases));
  if (!coverage.guessedFolders.empty())
    say("guessed include folders: " + listPaths(coverage.guessedFolders));
  if (!coverage.guessedMacros.empty())
    say("guessed macros: -D" + llvm::join(coverage.guessedMacros, " -D"));
  if (!coverage.compiledOut.empty())
    say("#if hides every CUDA call in " + listPaths(coverage.compiledOut) +
        "; is a -D flag missing?");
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

std::string describe(const frontend::Gaps &gaps) {
  std::vector<std::string> reasons;
  if (!gaps.missingHeaders.empty())
    reasons.push_back("missing " + listed(gaps.missingHeaders, 3));
  if (gaps.errors != 0) {
    const ir::Span &at = gaps.firstError;
    const std::string place =
        at.file ? " at " + report::formatLocation(
                               {.file = at.file.str(), .line = at.line, .column = at.column})
                : "";
    reasons.push_back(counted(gaps.errors, "error") + (gaps.errors > 1 ? ", first" : "") + place +
                      ": " + gaps.firstMessage);
  }
  return llvm::join(reasons, "; ");
}

std::string describe(const driver::Unfinished &unfinished) {
  if (unfinished.ending == analysis::Ending::TooDeep)
    return unfinished.function + ": calls nest more than " + std::to_string(analysis::deepestCall) +
           " deep";
  return unfinished.function + ": the steps ran out";
}

void printSummary(const LintOutcome &outcome, const LintRequest &request) {
  llvm::outs().flush();
  if (!request.quiet) {
    for (const report::Note &note : outcome.badComments)
      say(report::formatLocation(note.location) + ": " + note.message);
    printChoices(outcome.coverage);
  }
  if (!request.quiet || request.strict)
    printGaps(outcome.coverage, request.strict);
  for (const auto &[file, reason] : outcome.coverage.failed)
    fail(displayPath(file) + " was not analysed: " + reason);
  if (request.stats)
    llvm::errs() << outcome.statistics.format();
  if (!request.quiet)
    say(totals(outcome));
}

} // namespace cutidy::tool
