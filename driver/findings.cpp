#include "driver/findings.h"

#include "checks/registry.h"
#include "driver/causes.h"
#include "driver/verdict.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <set>

namespace cutidy::driver {

using checks::Draft;
using checks::Place;

namespace {

class Editor {
public:
  explicit Editor(const LintOptions &options) : options_(options) {}

  std::vector<report::Finding> run(llvm::ArrayRef<const EntryResult *> results) && {
    std::vector<const Draft *> drafts;
    for (const EntryResult *result : results) {
      llvm::append_range(drafts, llvm::make_pointer_range(result->drafts));
      for (const ir::Span &span : result->vouched)
        vouched_.insert({span.file, span.offset});
    }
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
      consider(*drafts[index]);
    llvm::sort(findings_);
    return std::move(findings_);
  }

private:
  [[nodiscard]] bool isVouched(const ir::Span &span) const {
    return vouched_.contains({span.file, span.offset});
  }

  /// The call stack from its innermost step that is in a file that the user asked about.
  [[nodiscard]] llvm::ArrayRef<Place::Step> reportedPart(const Place &place) const {
    return llvm::ArrayRef(place.steps).drop_until([&](const Place::Step &step) {
      return !step.library && step.span.file && options_.isReported(step.span.file.text());
    });
  }

  /// Moves the blame away from `draft.disputed`, which has proved correct in another calling
  /// context.
  void redirect(Draft &draft) const {
    draft.blamed = {};
    llvm::erase_if(draft.causes, [&](const checks::Cause &cause) {
      return &cause != draft.causes.begin() && cause.span == draft.disputed;
    });
    if (!draft.caller.steps.empty() && isVouched(draft.parameter)) {
      draft.blamed = draft.caller;
      draft.message = "in '" + draft.event.steps.front().function.str() + "', " + draft.message;
    }
  }

  void consider(Draft draft) {
    const Verdict verdict = judge(draft, {.isDisputedRightElsewhere = isVouched(draft.disputed)});
    if (!verdict.isReported())
      return;
    if (isVouched(draft.disputed))
      redirect(draft);
    const bool isBlamed = !draft.blamed.steps.empty() &&
                          reportedPart(draft.blamed).size() == draft.blamed.steps.size();
    const llvm::ArrayRef<Place::Step> steps = reportedPart(isBlamed ? draft.blamed : draft.event);
    if (steps.empty() || !options_.isEnabled(draft.check.text(), steps.front().span.file.text()))
      return;

    const ir::Span &at = steps.front().span;
    const std::tuple line(at.file.text(), at.line, draft.check.text(), draft.message);
    if (lines_.contains(line) || !causes_.claim(draft, at, isBlamed))
      return;
    lines_.insert(line);

    report::Finding &finding =
        findings_.emplace_back(report::Finding{locationOf(at), draft.check.str(), draft.message});
    for (checks::Remark &note : draft.notes)
      finding.notes.push_back({locationOf(note.span), std::move(note.text)});
    noteCalls(draft.event, at, finding);
    const auto isEditable = [&](const checks::Remark &edit) {
      return options_.isReported(edit.span.file.text());
    };
    if (verdict.allowsFix && llvm::all_of(draft.edits, isEditable))
      for (const auto &[span, text] : draft.edits)
        finding.fix.push_back({span.file.str(), span.offset, span.length, text});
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
  llvm::DenseSet<std::pair<ir::Name, unsigned>> vouched_;
  Causes causes_;
  std::set<std::tuple<llvm::StringRef, unsigned, llvm::StringRef, std::string>> lines_;
  std::vector<report::Finding> findings_;
};

} // namespace

std::vector<report::Finding> findingsOf(llvm::ArrayRef<const EntryResult *> results,
                                        const LintOptions &options) {
  return Editor(options).run(results);
}

} // namespace cutidy::driver
