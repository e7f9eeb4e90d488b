#include "driver/verdict.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

using analysis::Decision;
using analysis::Evidence;
using analysis::State;
using checks::Claim;

namespace {

bool opposes(const State &state, const Decision &decision) {
  return llvm::any_of(state.decisions, [&](const Decision &own) { return own.opposes(decision); });
}

bool isAboutRelease(Claim claim) {
  return claim == Claim::NeverReleased || claim == Claim::NotAlwaysReleased;
}

Doubt doubtOf(const checks::Draft &draft, const Circumstances &known) {
  const bool isFromUse = draft.evidence.reason == analysis::Reason::Use;
  if (draft.evidence.kind() == Evidence::Kind::Lost)
    return Doubt::LostFact;
  if (!known.isOnEveryPath &&
      (draft.claim == Claim::OnEveryPath || draft.claim == Claim::Omission || isFromUse))
    return Doubt::NotOnEveryPath;
  if (known.path != Doubt::None)
    return known.path;
  if (!known.isIntact && (draft.claim == Claim::Omission || isAboutRelease(draft.claim)))
    return Doubt::CodeNotSeen;
  if (isAboutRelease(draft.claim) &&
      known.isReleasedSomewhere == (draft.claim == Claim::NeverReleased))
    return Doubt::OtherPathsDiffer;
  return isFromUse && known.isDisputedRightElsewhere ? Doubt::RightElsewhere : Doubt::None;
}

} // namespace

Verdict judge(const checks::Draft &draft, const Circumstances &circumstances) {
  // An inference covers only the code that was linted. That is enough to warn, but not to edit.
  return {.doubt = doubtOf(draft, circumstances),
          .allowsFix = draft.evidence.kind() == Evidence::Kind::Seen &&
                       !circumstances.isDisputedRightElsewhere};
}

Doubt doubtOfPath(const checks::Draft &draft, const State &faulty,
                  llvm::ArrayRef<const State *> clean, llvm::ArrayRef<State> all) {
  // A guard is a decision whose other side does not get here.
  analysis::Step latestGuard = 0;
  for (const Decision &decision : faulty.decisions) {
    if (decision.loop ||
        llvm::any_of(all, [&](const State &other) { return opposes(other, decision); }))
      continue;
    // A helper that serves both host and device memory asks which it has. Without the answer, the
    // path may be one that this caller never takes.
    if ((decision.lost || decision.onMode) && decision.frameStart > draft.since)
      return Doubt::UnknownMode;
    latestGuard = std::max(latestGuard, decision.step);
  }
  // Whether another path keeps a resource is known only at the end of the entry.
  if (isAboutRelease(draft.claim))
    return Doubt::None;
  // Each clean path must have split from the faulty one at a branch that inputs decide. No guard
  // may follow that branch, since it could be correlated: `if (a) cudaFree(p); if (b) use(p);` is
  // fine if `b` implies `!a`.
  const bool isChosen = llvm::all_of(clean, [&](const State *other) {
    return llvm::any_of(faulty.decisions, [&](const Decision &decision) {
      return !decision.lost && decision.step > latestGuard && opposes(*other, decision);
    });
  });
  return isChosen ? Doubt::None : Doubt::NoChoiceLeadsHere;
}

} // namespace cutidy::driver
