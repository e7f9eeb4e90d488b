#include "tool/lint/statistics.h"

#include "driver/inspect/launch_bounds.h"
#include "driver/inspect/reasons.h"
#include "frontend/project/source_tree.h"
#include "report/text_format.h"
#include "support/wording.h"
#include "tool/lint/snapshot_lint.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/FormatVariadic.h>

#include <sys/resource.h>

namespace cutidy::tool {
namespace {

std::string share(unsigned part, unsigned whole) {
  return whole == 0 ? "0 of 0"
                    : llvm::formatv("{0} of {1} ({2}%)", part, whole, 100 * part / whole).str();
}

long peakMegabytes(int who) {
  rusage usage{};
  ::getrusage(who, &usage);
  return usage.ru_maxrss / 1024; // NOLINT(*-union-access): glibc declares it so.
}

std::string formatLosses(llvm::ArrayRef<driver::LossCount> losses) {
  std::string text =
      losses.empty()
          ? ""
          : "cutidy: why a call's pointer or size was not known; --why=FILE:LINE says more\n";
  for (const driver::LossCount &loss : losses) {
    const std::string subject = driver::subjectOf(loss.example);
    const std::string example = (subject.empty() ? "as " : "such as '" + subject + "' ") + "at " +
                                driver::lineOf(loss.example.place);
    text += support::harmless(llvm::formatv("  {0,6}  {1}, {2}", loss.calls,
                                            driver::headingOf(loss.reason), example)
                                  .str()) +
            "\n";
  }
  return text;
}

std::string formatOverBudget(llvm::ArrayRef<driver::Unfinished> hurried,
                             llvm::ArrayRef<driver::Unfinished> unfinished) {
  std::string text = hurried.empty() && unfinished.empty() ? "" : "cutidy: functions over budget\n";
  for (const driver::Unfinished &each : llvm::concat<const driver::Unfinished>(unfinished, hurried))
    text += "  " + support::harmless(report::formatLocation(each.location) + ": " + each.function) +
            (each.ending == analysis::Ending::Hurried ? "\n" : " (unfinished)\n");
  return text;
}

} // namespace

void Statistics::count(frontend::Project &project, const Snapshot &snapshot,
                       llvm::ArrayRef<driver::Unfinished> cutShort) {
  const std::set<std::string> &scope = project.scope().files;
  seen = scope.size();
  unfinished = cutShort;
  llvm::StringSet<> withUnfinished;
  for (const driver::Unfinished &each : unfinished)
    withUnfinished.insert(each.location.file);

  llvm::DenseSet<ir::Name> counted;
  for (const auto &[job, round, parsed, variants] : snapshot.sources) {
    const std::string &file = job.file;
    if (frontend::kindOf(file) == frontend::FileKind::Cuda ||
        !project.scan(file).cudaCalls.empty()) {
      ++withCuda;
      if (parsed.failure.empty() && !parsed.gaps.partial() && !withUnfinished.contains(file))
        ++withCudaWhole;
    }
    for (const frontend::Input &source : parsed.sources)
      if (counted.insert(source.path).second && scope.contains(source.path.str()))
        writtenCalls += project.scan(source.path.str()).cudaCalls.size();
  }
}

void Statistics::countLaunches(SnapshotLint &lint) {
  const auto isReported = [&](const ir::Span &span) { return lint.isReported(span.file.text()); };
  driver::Analysis &analysis = lint.analysis();
  for (const auto &[launch, proof] :
       proveLaunches(analysis, analysis.passes().entries(), isReported)) {
    ++launches;
    launchesInBounds += proof.kind == checks::BoundsProof::Kind::InBounds ? 1 : 0;
  }
}

std::string Statistics::format() const {
  const driver::CallCounts &calls = effort.calls;
  std::string text = "cutidy: statistics\n";
  const auto row = [&](llvm::StringRef name, const std::string &figures) {
    text += llvm::formatv("  {0,-16}{1}\n", name, figures).str();
  };
  row("files", llvm::formatv("{0} seen, {1} parsed, {2} from the cache", seen, parsed, fromCache));
  row("with CUDA", share(withCudaWhole, withCuda) + " analysed in full");
  row("CUDA calls", llvm::formatv("{0} written, {1} reached that are given or give memory",
                                  writtenCalls, calls.reached));
  row("pointers known", share(calls.pointersKnown, calls.reached));
  row("sizes known", share(calls.sizesKnown, calls.sized));
  row("launches", share(launchesInBounds, launches) + " shown to be in bounds");
  row("functions", llvm::formatv("{0} analysed, {1} over budget, {2} unfinished", effort.entries,
                                 effort.hurried.size(), unfinished.size()));
  row("results", llvm::formatv("{0} not from the cache, {1} template instances left out",
                               effort.runs, effort.rationed));
  row("time", llvm::formatv("{0:f2} s choosing files, {1:f2} s parsing, {2:f2} s analysing{3}",
                            choosing.count(), parsing.count(), analysing.count(),
                            effort.runs == 0 ? " (from the cache)" : ""));
  row("memory", llvm::formatv("{0} MB in the main process, {1} MB in the largest worker",
                              peakMegabytes(RUSAGE_SELF), peakMegabytes(RUSAGE_CHILDREN)));
  return text + formatLosses(calls.losses) + formatOverBudget(effort.hurried, unfinished);
}

} // namespace cutidy::tool
