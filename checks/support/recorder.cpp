#include "checks/support/recorder.h"

#include "analysis/feasibility.h"
#include "checks/registry.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::checks {

using analysis::State;

void Recorder::observe(const Event &event, const analysis::Path &path) {
  std::vector<ir::Span> vouched;
  Context context(path, pending_, vouched);
  for (const Check &check : checks_) {
    check.run(event, context);
    while (seenOn_.size() < pending_.size()) {
      pending_[seenOn_.size()].check = check.name;
      seenOn_.push_back(&path.state);
    }
  }
  for (const ir::Span &span : vouched)
    if (!llvm::is_contained(vouched_, span))
      vouched_.push_back(span);
}

void Recorder::finish(const analysis::World &world, bool intact) {
  llvm::erase_if(drafts_, [&](const Draft &draft) {
    return (draft.restsOnAbsence && !intact) ||
           (draft.lost != 0 && world.isAccountedFor(draft.lost) != draft.onSomePaths);
  });
}

void Recorder::endStep(llvm::ArrayRef<State> states) {
  for (const auto [draft, faulty] : llvm::zip(pending_, seenOn_)) {
    const auto sharesIt = [&](const State &state) {
      return llvm::any_of(llvm::zip(pending_, seenOn_), [&](const auto &other) {
        return std::get<1>(other) == &state && std::get<0>(other).check == draft.check;
      });
    };
    llvm::SmallVector<const State *> clean;
    const State *own = nullptr;
    for (const State &state : states) {
      if (&state == faulty)
        own = &state;
      else if (!sharesIt(state))
        clean.push_back(&state);
    }
    const auto isRepeat = [&](const Draft &kept) {
      return kept.check == draft.check && kept.lost == draft.lost &&
             kept.message == draft.message &&
             kept.event.steps.front().span == draft.event.steps.front().span &&
             kept.event.steps.back().span == draft.event.steps.back().span;
    };
    // Whether another path keeps what this one lost is known only at the end.
    if (draft.lost != 0)
      clean.clear();
    if (own != nullptr && (clean.empty() || !draft.onEveryPath) &&
        llvm::none_of(drafts_, isRepeat) &&
        analysis::isTrustworthy(*own, clean, states, draft.since))
      drafts_.push_back(draft);
  }
  pending_.clear();
  seenOn_.clear();
}

} // namespace cutidy::checks
