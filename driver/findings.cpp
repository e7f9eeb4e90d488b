#include "driver/findings.h"

#include "checks/registry.h"
#include "contracts/check_names.h"
#include "driver/blame.h"
#include "driver/causes.h"
#include "driver/operators.h"
#include "driver/verdict.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <set>

namespace cutidy::driver {

using checks::Draft;
using checks::Place;

namespace {

/// The index of the outermost step of the event that is in the same call as the blamed code.
std::size_t stepOfBlamed(const Draft &draft) {
  llvm::ArrayRef<Place::Step> event = draft.event.steps;
  llvm::ArrayRef<Place::Step> blamed = draft.blamed.steps;
  while (event.size() > 1 && blamed.size() > 1 && event.back().span == blamed.back().span) {
    event = event.drop_back();
    blamed = blamed.drop_back();
  }
  return event.size() - 1;
}

/// Tells how the event was reached, outermost call first.
void noteCalls(const Draft &draft, const ir::Span &reportedAt, report::Finding &finding) {
  const llvm::ArrayRef<Place::Step> steps = draft.event.steps;
  const char *effect = draft.isAboutRelease() ? "it is made here" : "it takes effect here";
  for (std::size_t index = steps.size(); index-- > 0;)
    if (!steps[index].library && steps[index].span != reportedAt)
      finding.notes.push_back(
          {locationOf(steps[index].span),
           index == 0 ? effect : "'" + steps[index - 1].function.str() + "' is called here"});
}

void noteOtherCallers(llvm::ArrayRef<ir::Span> calls, report::Finding &finding) {
  constexpr std::size_t mostNotes = 4;
  finding.callers += calls.size();
  for (const ir::Span &call : calls.take_front(mostNotes))
    finding.notes.push_back({locationOf(call), "it also happens through this call"});
}

/// See `Finding::alternatives`.
std::vector<report::Location> alternativesTo(const ir::Span &reportedAt, const Draft &draft) {
  std::vector<report::Location> locations;
  const auto add = [&](const ir::Span &span) {
    if (span.file && span != reportedAt)
      locations.push_back(locationOf(span));
  };
  add(draft.blamedSpan());
  for (const Place::Step &step :
       llvm::ArrayRef(draft.event.steps).take_front(draft.callers.size() + 1))
    if (!step.library)
      add(step.span);
  return locations;
}

/// Names what was inferred: a field, or the allocation that pointers were traced back to.
std::pair<ir::Name, unsigned> inferenceBehind(const Draft &draft) {
  const analysis::Evidence &evidence = draft.evidence;
  if (evidence.reason == analysis::Reason::Trace)
    return {evidence.place.file, evidence.place.offset};
  return {evidence.subject, 0};
}

class Editor {
public:
  Editor(const analysis::Tree &tree, const LintOptions &options)
      : tree_(tree), options_(options), callers_(tree) {}

  std::vector<report::Finding> run(llvm::ArrayRef<const EntryResult *> results) && {
    std::vector<const Draft *> drafts;
    for (const EntryResult *result : results) {
      llvm::append_range(drafts, llvm::make_pointer_range(result->drafts));
      for (const ir::Span &span : result->vouched)
        vouched_.insert({span.file, span.offset});
      for (const RightCall &call : result->rightCalls)
        if (call.kind == RightCall::Kind::Instance)
          rightInstances_.insert({call.event.file, call.event.offset});
    }
    for (const Draft *draft : drafts)
      if (const ir::Span &function = draft->event.steps.front().extent;
          draft->evidence.isFromOtherCode())
        contradictors_[inferenceBehind(*draft)].insert({function.file, function.offset});
    std::erase_if(drafts, [&](const Draft *draft) { return !verdictOn(*draft).isReported(); });
    const Blames blames(drafts, results, callers_);
    // Of drafts with a common cause the first is kept. Within a check, shorter call stacks go
    // first, since their messages are more general.
    const auto rank = [&](std::size_t index) {
      const Draft &draft = *drafts[index];
      const auto check = std::ranges::find(checks::registry(), std::string_view(draft.check.text()),
                                           &checks::Check::name);
      return std::tuple(draft.yields, check, draft.event.steps.size(), index);
    };
    auto order = llvm::to_vector(llvm::seq(drafts.size()));
    std::ranges::sort(order, {}, rank);
    for (const std::size_t index : order)
      consider(*drafts[index], blames);
    llvm::sort(findings_);
    return std::move(findings_);
  }

private:
  [[nodiscard]] bool isVouched(const ir::Span &span) const {
    return vouched_.contains({span.file, span.offset});
  }

  [[nodiscard]] bool isSeenToByPython(const Draft &draft) const {
    const ir::Span &entry = draft.event.steps.back().extent;
    const std::string_view check = draft.check.text();
    // The registration may be out of sight, but it most often keeps the function's name.
    const llvm::StringRef own = draft.event.steps.back().function.text();
    ir::Name name = callers_.registeredNameOf(entry);
    name = name ? name : ir::Name(own.substr(own.rfind(':') + 1));
    return options_.isSeenToByPython &&
           llvm::is_contained(
               {check_names::deviceGuard, check_names::tensorLayout, check_names::useAfterFree},
               check) &&
           options_.isSeenToByPython(draft.check, name, entry.file.text());
  }

  [[nodiscard]] Verdict verdictOn(const Draft &draft) const {
    const ir::Span &event = draft.event.steps.front().span;
    const ir::Span &entry = draft.event.steps.back().extent;
    return judge(
        draft,
        // A build that sets one option may set others, which do what seems to be missing.
        {.isIntact = !options_.isVariant || draft.isAboutRelease(),
         .isDisputedRightElsewhere = isVouched(draft.disputed),
         .isRightInAnotherInstance = rightInstances_.contains({event.file, event.offset}),
         .entryHasCallers =
             draft.isLatent &&
             (options_.isVariant || callers_.areAllCallersInView(entry) || isSeenToByPython(draft)),
         .entryRunsOnce = draft.isHarmlessOnce && callers_.runsOnce(entry),
         .isForAnotherBuild = draft.evidence.isFromOtherCode() && callers_.isForAnotherBuild(entry),
         .isAlwaysOnDefaultStream = draft.needsChosenStream && callers_.nobodyChoosesStream(entry),
         .contradictions = contradictors_.lookup(inferenceBehind(draft)).size()});
  }

  [[nodiscard]] bool isAskedAbout(const Place::Step &step) const {
    return !step.library && step.span.file && options_.isReported(step.span.file.text());
  }

  /// Decides where the finding goes, and words the draft for that place. Returns the index of the
  /// event's step that it belongs to, which is past the end if the user asked about none of them.
  std::size_t locate(Draft &draft, const Blames &blames, ir::Span &at) const {
    const bool isDisputedRight = isVouched(draft.disputed);
    if (isDisputedRight)
      llvm::erase_if(draft.causes, [&](const checks::Cause &cause) {
        return &cause != draft.causes.begin() && cause.span == draft.disputed;
      });
    if (!isDisputedRight && !draft.blamed.steps.empty() &&
        isAskedAbout(draft.blamed.steps.front())) {
      at = draft.blamedSpan();
      return stepOfBlamed(draft);
    }

    const llvm::ArrayRef<Place::Step> steps = draft.event.steps;
    std::size_t index = blames.stepToChange(draft);
    const std::size_t blamed = index;
    while (index < steps.size() && !isAskedAbout(steps[index]))
      ++index;
    at = index < steps.size() ? steps[index].span : ir::Span();
    if (blamed != 0 && index == blamed) {
      checks::CallerView &view = draft.callers[index - 1];
      draft.message = std::move(view.message);
      draft.notes = std::move(view.notes);
      draft.edits.clear();
    }
    return index;
  }

  void consider(Draft draft, const Blames &blames) {
    ir::Span at;
    const std::size_t step = locate(draft, blames, at);
    if (!at.file || !options_.isEnabled(draft.check.text(), at.file.text()))
      return;
    const std::tuple line(at.file.text(), at.line, draft.check.text(), draft.message);
    // A member that is seen to leak on some path need not be reported from its class as well.
    const bool isKnownLeak =
        draft.isAboutRelease() && draft.yields && leaks_.contains({at.file, at.offset});
    if (isKnownLeak || lines_.contains(line) || !causes_.claim(draft, step))
      return;
    if (draft.isAboutRelease())
      for (const Place::Step &each : draft.event.steps)
        leaks_.insert({each.span.file, each.span.offset});
    lines_.insert(line);

    report::Finding &finding =
        findings_.emplace_back(report::Finding{locationOf(at), draft.check.str(), draft.message});
    finding.alternatives = alternativesTo(at, draft);
    for (checks::Remark &note : draft.notes)
      finding.notes.push_back({locationOf(note.span), std::move(note.text)});
    noteCalls(draft, at, finding);
    noteOtherCallers(blames.otherCallers(draft, step), finding);
    const auto isEditable = [&](const checks::Remark &edit) {
      return options_.isReported(edit.span.file.text()) && blames.allUsersAgree(draft, edit.span);
    };
    if (verdictOn(draft).allowsFix && llvm::all_of(draft.edits, isEditable) &&
        (!draft.assumedLaunchedOnce.file || callers_.launchersOf(draft.assumedLaunchedOnce) <= 1) &&
        includeNeededHeader(draft, tree_))
      for (const checks::Remark &edit : draft.edits)
        finding.fix.push_back(
            {edit.span.file.str(), edit.span.offset, edit.span.length, edit.text});
  }

  const analysis::Tree &tree_;
  const LintOptions &options_;
  Callers callers_;
  llvm::DenseSet<std::pair<ir::Name, unsigned>> vouched_;
  llvm::DenseSet<std::pair<ir::Name, unsigned>> rightInstances_;
  llvm::DenseSet<std::pair<ir::Name, unsigned>> leaks_;
  /// For each inference, the functions with a fault that rests on it.
  llvm::DenseMap<std::pair<ir::Name, unsigned>, llvm::DenseSet<std::pair<ir::Name, unsigned>>>
      contradictors_;
  Causes causes_;
  std::set<std::tuple<llvm::StringRef, unsigned, llvm::StringRef, std::string>> lines_;
  std::vector<report::Finding> findings_;
};

} // namespace

std::vector<report::Finding> findingsOf(llvm::ArrayRef<const EntryResult *> results,
                                        const analysis::Tree &tree, const LintOptions &options) {
  return Editor(tree, options).run(results);
}

} // namespace cutidy::driver
