#include "checks/lint.h"

#include "analysis/entry_memo.h"
#include "checks/registry.h"
#include "checks/support/causes.h"
#include "checks/support/recorder.h"
#include "contracts/check_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <set>

namespace cutidy::checks {
namespace {

using SpanKey = std::tuple<const void *, unsigned>;

SpanKey keyOf(const ir::Span &span) {
  return {span.file.identity(), span.offset};
}

class CountingRecorder : public Recorder {
public:
  using Recorder::Recorder;

  void observe(const Event &event, const analysis::Path &path) override {
    census_.observe(event, path);
    Recorder::observe(event, path);
  }
  [[nodiscard]] const Census &census() const { return census_; }

private:
  Census census_;
};

void noteEnding(const analysis::EntryResult &entry, const LintOptions &options,
                LintResult &result) {
  if (entry.entry == nullptr || !options.isReported(entry.entry->function->span.file.text()))
    return;
  const ir::Function &function = *entry.entry->function;
  ++result.effort.entries;
  if (entry.ending == analysis::Ending::Hurried)
    ++result.effort.hurried;
  else if (entry.ending != analysis::Ending::Whole)
    result.unfinished.push_back({locationOf(function.span), function.name.str(), entry.ending});
}

/// Turns the drafts of all entries into one finding for each mistake.
class Editor {
public:
  explicit Editor(const LintOptions &options) : options_(options) {}

  void add(const Recorder &recorder, const analysis::Routine *entry) {
    llvm::append_range(drafts_, recorder.drafts());
    entries_.resize(drafts_.size(), entry);
    for (const ir::Span &span : recorder.vouched())
      vouched_.insert(keyOf(span));
  }

  std::vector<report::Finding> finish() && {
    // The fewer calls a finding needs, the more general its message is.
    const auto rank = [&](std::size_t index) {
      const Draft &draft = drafts_[index];
      const auto check = std::ranges::find(registry(), draft.check, &Check::name);
      return std::tuple(draft.yields, check, draft.event.steps.size(), index);
    };
    auto order = llvm::to_vector(llvm::seq(drafts_.size()));
    std::ranges::sort(order, {}, rank);
    for (const std::size_t index : order)
      consider(drafts_[index], entries_[index]);
    llvm::sort(findings_);
    return std::move(findings_);
  }

private:
  /// The innermost step in code that the user asked about.
  [[nodiscard]] llvm::ArrayRef<Place::Step> reportedPart(const Place &place) const {
    return llvm::ArrayRef(place.steps).drop_until([&](const Place::Step &step) {
      return !step.library && step.span.file && options_.isReported(step.span.file.text());
    });
  }

  static Claim claimOf(const Draft &draft, const analysis::Routine *entry) {
    Claim claim{draft.check, entry != nullptr ? entry->unit : nullptr,
                (entry != nullptr ? entry->function->span : draft.event.steps.front().span).file};
    for (const Place::Step &step :
         llvm::concat<const Place::Step>(draft.event.steps, draft.blamed.steps))
      if (!step.library)
        claim.spans.push_back(step.span);
    for (const Cause &cause : draft.causes)
      claim.spans.push_back(cause.span);
    if (draft.disputed.file)
      claim.spans.push_back(draft.disputed);
    return claim;
  }

  void consider(Draft &draft, const analysis::Routine *entry) {
    if (!reconsider(draft, [&](const ir::Span &span) { return vouched_.contains(keyOf(span)); }))
      return;
    const bool isBlamed = !draft.blamed.steps.empty() &&
                          reportedPart(draft.blamed).size() == draft.blamed.steps.size();
    const llvm::ArrayRef<Place::Step> steps = reportedPart(isBlamed ? draft.blamed : draft.event);
    if (steps.empty() || !options_.isEnabled(draft.check, steps.front().span.file.text()))
      return;

    const bool isWanted = !options_.review || options_.review(claimOf(draft, entry));
    report::Finding finding{.location = locationOf(steps.front().span),
                            .check = std::string(draft.check),
                            .message = draft.message};
    const bool isOnSameLine = lines_.contains(
        {finding.location.file, finding.location.line, finding.check, draft.message});
    if (isOnSameLine || !causes_.claim(draft, steps.front().span, isBlamed))
      return;
    lines_.insert({finding.location.file, finding.location.line, finding.check, draft.message});

    finding.notes = std::move(draft.notes);
    noteCalls(draft.event, steps.front().span, finding);
    if (llvm::all_of(draft.edits,
                     [&](const report::Edit &edit) { return options_.isReported(edit.file); }))
      finding.fix = std::move(draft.edits);
    if (isWanted)
      findings_.push_back(std::move(finding));
  }

  /// Tells how the event was reached, outermost call first.
  static void noteCalls(const Place &event, const ir::Span &reportedAt, report::Finding &finding) {
    for (std::size_t index = event.steps.size(); index-- > 0;) {
      const Place::Step &step = event.steps[index];
      if (step.library || step.span == reportedAt)
        continue;
      finding.notes.push_back(
          {locationOf(step.span),
           index == 0 ? "it takes effect here"
                      : "'" + event.steps[index - 1].function.str() + "' is called here"});
    }
  }

  const LintOptions &options_;
  std::vector<Draft> drafts_;
  std::vector<const analysis::Routine *> entries_; ///< Of each draft.
  std::set<SpanKey> vouched_;
  Causes causes_;
  std::set<std::tuple<std::string, unsigned, std::string, std::string>> lines_;
  std::vector<report::Finding> findings_;
};

} // namespace

LintResult lint(llvm::ArrayRef<ir::Unit> units, const LintOptions &options) {
  const auto program = std::make_shared<const analysis::Program>(units, options.contracts);
  if (options.memo != nullptr)
    options.memo->begin(program);
  std::vector<Check> checks;
  llvm::copy_if(registry(), std::back_inserter(checks), [&](const Check &check) {
    return check.onByDefault || llvm::any_of(units, [&](const ir::Unit &unit) {
             return options.isEnabled(check.name, unit.file.text());
           });
  });
  LintResult result;
  Editor editor(options);
  Census census;
  const auto run = [&](llvm::ArrayRef<Check> chosen, bool callsCanFail) {
    const auto makeRecorder = [&] { return std::make_unique<CountingRecorder>(chosen); };
    for (const analysis::EntryResult &entry :
         analysis::analyse(*program, makeRecorder, options.jobs, callsCanFail, options.memo)) {
      const auto &recorder = static_cast<const CountingRecorder &>(*entry.observer);
      editor.add(recorder, entry.entry);
      if (callsCanFail)
        continue;
      census.add(recorder.census());
      noteEnding(entry, options, result);
    }
  };
  run(checks, false);
  // Paths on which CUDA fails are a run of their own, so that they cannot crowd out the others.
  if (const auto onError = std::ranges::find(checks, check_names::leakOnError, &Check::name);
      onError != checks.end())
    run(*onError, true);
  result.findings = std::move(editor).finish();
  result.effort.calls = census.count(options.isReported);
  return result;
}

} // namespace cutidy::checks
