#include "driver/recorder.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

using analysis::State;
using checks::Draft;

void Recorder::observe(const analysis::Event &event, const analysis::Path &path) {
  census_.observe(event, path);
  std::vector<ir::Span> vouched;
  checks::Context context(path, pending_, vouched);
  for (const checks::Check &check : checks_) {
    check.run(event, context);
    while (seenOn_.size() < pending_.size()) {
      pending_[seenOn_.size()].check = ir::Name(check.name);
      seenOn_.push_back(&path.state);
    }
  }
  for (const ir::Span &span : vouched)
    if (isVouched_.insert({span.file, span.offset}).second)
      vouched_.push_back(span);
}

bool Recorder::stands(const Draft &draft, const Circumstances &circumstances) const {
  const Verdict verdict = judge(draft, circumstances);
  if (!verdict.isReported() && onDoubt_)
    onDoubt_(draft, verdict.doubt);
  return verdict.isReported();
}

void Recorder::finish(const analysis::World &world, bool intact) {
  llvm::erase_if(drafts_, [&](const Draft &draft) {
    return !stands(
        draft, {.isIntact = intact, .isReleasedSomewhere = world.isAccountedFor(draft.resource)});
  });
}

void Recorder::endStep(llvm::ArrayRef<State> states) {
  if (pending_.empty())
    return;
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
      return kept.check == draft.check && kept.resource == draft.resource &&
             kept.event.steps.front().span == draft.event.steps.front().span &&
             kept.event.steps.back().span == draft.event.steps.back().span &&
             kept.message == draft.message;
    };
    if (own != nullptr && llvm::none_of(drafts_, isRepeat) &&
        stands(draft,
               {.path = doubtOfPath(draft, *own, clean, states), .isOnEveryPath = clean.empty()}))
      drafts_.push_back(draft);
  }
  pending_.clear();
  seenOn_.clear();
}

} // namespace cutidy::driver
