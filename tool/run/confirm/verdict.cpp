#include "tool/run/confirm/verdict.h"

#include "runtime/protocol/checks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

namespace cutidy::tool {
namespace {

namespace names = check_names;
using report::Location;

/// A pair of checks where a run-time fault of `effect` confirms a lint finding of `cause`. The
/// linter names the cause, but the runtime may see only its effect.
struct Effect {
  std::string_view cause;
  std::string_view effect;
};

constexpr auto effects = std::to_array<Effect>({
    {names::addressOfPointer, names::bufferOverflow},
    {names::addressOfPointer, names::copyDirection},
    {names::addressOfPointer, names::hostPointerOnDevice},
    {names::allocArgument, names::unallocated},
    {names::bufferOverflow, names::pitch},
    {names::copyDirection, names::uninitializedRead},
    {names::doubleFree, names::useAfterFree},
    {names::hostPointerOnDevice, names::addressOfPointer},
    {names::hostPointerOnDevice, names::copyDirection},
    {names::missingSync, names::useAfterFree},
    {names::pitch, names::bufferOverflow},
    {names::sizeMismatch, names::bufferOverflow},
    {names::sizeMismatch, names::pitch},
    {names::sizeOverflow, names::bufferOverflow},
    {names::streamRace, names::missingSync},
    {names::symbolMisuse, names::copyDirection},
    {names::symbolMisuse, names::hostPointerOnDevice},
    {names::typeMismatch, names::bufferOverflow},
    {names::unallocated, names::mismatchedFree},
    {names::unallocated, names::scratchBuffer},
    {names::useAfterFree, names::doubleFree},
});

bool canShow(std::string_view cause, std::string_view effect) {
  return cause == effect || llvm::any_of(effects, [&](const Effect &known) {
           return known.cause == cause && known.effect == effect;
         });
}

bool isEvidence(const report::Finding &finding, const Diagnosis &seen) {
  // Several launches may share a kernel, so the access alone does not show which is at fault.
  const auto isInStack = [&](const Location &wanted) {
    return llvm::any_of(seen.lines, std::bind_front(sameLine, wanted));
  };
  if (seen.finding.check == names::kernelOverflow)
    return canShow(finding.check, seen.finding.check) && isInStack(finding.location);
  // A finding is on the line to change, which need not be the call that fails. So match its line
  // against any in the fault's stacks, or its notes against the fault's own line.
  return canShow(finding.check, seen.finding.check) &&
         (isInStack(finding.location) || llvm::any_of(finding.notes, [&](const report::Note &note) {
            return sameLine(note.location, seen.finding.location);
          }));
}

/// The runtime sees that two operations are unordered and are given one block. The finding says
/// that just these two use the same bytes of it.
bool isBorneOut(const report::Finding &finding, const Diagnosis &seen) {
  const auto isInStacks = [&](const Location &wanted) {
    return llvm::any_of(seen.lines, std::bind_front(sameLine, wanted));
  };
  return finding.check == seen.finding.check && isInStacks(finding.location) &&
         (finding.check != names::streamRace ||
          (!finding.notes.empty() && isInStacks(finding.notes.front().location)));
}

/// Whether the run reached the finding's line. Only CUDA calls are traced, so for any other line,
/// go by whether the calls in its notes were reached.
bool wasReached(const report::Finding &finding, const RunResult &run, report::Sources &sources) {
  const auto traced = [&](const Location &line) {
    return run.reached.contains({line.file, line.line});
  };
  if (traced(finding.location))
    return true;
  const report::SourceFile *file = sources.find(finding.location.file);
  const llvm::Regex call("(^|[^[:alnum:]_])(cuda|cu)[A-Z][[:alnum:]_]*[[:blank:]]*\\(|<<<");
  if (file != nullptr && call.match(file->line(finding.location.line)))
    return false;
  return finding.notes.empty() || llvm::any_of(finding.notes, [&](const report::Note &note) {
           return traced(note.location);
         });
}

/// The verdict on a finding about a kernel's indices, in a run that got to the launch and in which
/// no bad access was seen there. No tool sees an element that is left out, but a reduction can.
Judgement judgeLaunch(const report::Finding &finding, const RunResult &run) {
  const bool isOverflow = finding.check == names::kernelOverflow;
  if (isOverflow && run.whyKernelsAreUnchecked.empty())
    return {Verdict::NotReproduced, nullptr, "compute-sanitizer saw nothing wrong here"};
  for (const Report &report : run.reports)
    if (report.diagnosis.finding.check == names::wrongReduction)
      return {Verdict::Confirmed, &report, report.diagnosis.finding.message};
  if (isOverflow)
    return {.reason = run.whyKernelsAreUnchecked};
  if (run.reductions.empty())
    return {.reason = "elements that are left out show only in a result; declare one with "
                      "cutidy/reduction.h"};
  return {Verdict::NotReproduced, nullptr, "the program's reductions are right"};
}

} // namespace

llvm::StringRef nameOf(Verdict verdict) {
  static constexpr std::array<llvm::StringRef, 4> all = {"confirmed", "not reproduced",
                                                         "not reached", "not checkable"};
  return all.at(static_cast<std::size_t>(verdict));
}

bool sameLine(const Location &left, const Location &right) {
  return left.line == right.line && left.file == right.file;
}

Judgement judge(const report::Finding &finding, llvm::ArrayRef<const RunResult *> runs,
                report::Sources &sources) {
  for (const RunResult *run : runs)
    for (const Report &report : run->reports)
      if (isEvidence(finding, report.diagnosis))
        return {Verdict::Confirmed, &report, report.diagnosis.finding.message};
  for (const RunResult *run : runs)
    for (const Report &report : run->suspicions)
      if (isBorneOut(finding, report.diagnosis))
        return {Verdict::Confirmed, &report, report.diagnosis.finding.message};
  const bool isAboutLaunch =
      finding.check == names::kernelOverflow || finding.check == names::launchCoverage;
  if (!isAboutLaunch && llvm::none_of(runtime::runtimeChecks, [&](std::string_view effect) {
        return canShow(finding.check, effect);
      }))
    return {.reason = "the runtime has no such check"};
  for (const RunResult *run : runs)
    if (run->problems.empty() && !run->reached.empty() && wasReached(finding, *run, sources))
      return isAboutLaunch
                 ? judgeLaunch(finding, *run)
                 : Judgement{Verdict::NotReproduced, nullptr, "the runtime saw nothing wrong here"};
  for (const RunResult *run : runs) {
    if (!run->problems.empty())
      return {.reason = run->problems.front()};
    if (llvm::all_of(run->reached, [](const Location &line) { return line.line == 0; }))
      return {.reason = "the program has no line numbers; build it with -g"};
  }
  return {Verdict::NotReached, nullptr, "the program did not come here"};
}

} // namespace cutidy::tool
