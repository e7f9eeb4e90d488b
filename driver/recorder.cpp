#include "driver/recorder.h"

#include "checks/support/caller_views.h"
#include "driver/expected_errors.h"
#include "driver/operators.h"
#include "driver/witness.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::driver {

using analysis::State;
using checks::Draft;

namespace {

bool isRepeat(const Draft &kept, const Draft &draft) {
  return kept.check == draft.check && kept.resource == draft.resource &&
         std::ranges::equal(kept.event.steps, draft.event.steps, {}, &checks::Place::Step::span,
                            &checks::Place::Step::span) &&
         kept.message == draft.message;
}

} // namespace

void Recorder::observe(const analysis::Event &event, const analysis::Path &path) {
  census_.observe(event, path);
  const auto *transfer = std::get_if<analysis::Transfer>(&event);
  const bool isMessage =
      transfer != nullptr && transfer->contract->find(contracts::Verb::AtOnce) != nullptr;
  unread_.observe(isMessage ? transfer->operands : checks::cudaOperands(event), path, isMessage);
  if (transfer != nullptr && transfer->operands.front().bytes.number == 0)
    idle_.push_back(&path.state);
  const std::size_t launch = leftovers_.observe(event, path.state);
  const std::size_t earlier = pending_.size();
  std::vector<ir::Span> vouched;
  checks::Context context(path, path.site.frame, pending_, vouched);
  for (const checks::Check &check : checks_) {
    check.run(event, context);
    llvm::SmallVector<Draft *> made;
    while (sightings_.size() < pending_.size()) {
      made.emplace_back(&pending_[sightings_.size()])->check = ir::Name(check.name);
      if (auto &leftOut = made.back()->leftOut)
        leftOut->launch = launch;
      Sighting &sighting = sightings_.emplace_back(&path.state, path.site);
      for (const analysis::Operand &operand : checks::cudaOperands(event))
        sighting.sizes.push_back(operand.bytes.number);
    }
    if (!made.empty())
      checks::addCallerViews(*check.run, event, path, made);
  }
  if (pending_.size() == earlier)
    rightUses_.add(event, path);
  for (const ir::Span &span : vouched)
    if (isVouched_.insert({span.file, span.offset}).second)
      vouched_.push_back(span);
}

void Recorder::trace(const analysis::Progress &progress) {
  unread_.observe(progress);
  leftovers_.observe(progress);
  if (progress.instruction.op == ir::Op::Call && progress.frame.depth == 0)
    reachedCalls_.insert(progress.instruction.number);
}

bool Recorder::skipsRelease(const analysis::Routine &entry) const {
  return llvm::any_of(llvm::enumerate(entry.body().calls), [&](const auto &call) {
    const contracts::Contract *contract = entry.callees[call.value().link].contract;
    return contract != nullptr && contract->find(contracts::Verb::Release) != nullptr &&
           !reachedCalls_.contains(call.index());
  });
}

Verdict Recorder::weigh(const Draft &draft, const Circumstances &circumstances) const {
  const Verdict verdict = judge(draft, circumstances);
  if (!verdict.isReported() && onDoubt_)
    onDoubt_(draft, verdict.doubt);
  return verdict;
}

void Recorder::finish(const analysis::World &world, const analysis::Sight &sight) {
  using Fate = UnreadMemory::Fate;
  // A benchmark fills its buffers with anything. So data that may be filler counts only where the
  // host is seen to read it, or where it goes to callers that are out of sight.
  const auto settleFate = [&](Draft &draft) {
    const Fate fate = unread_.fateOf(draft, world, sight.endsProgram);
    const bool isUpToCallers = draft.mayBeFiller && fate == Fate::LeftToOthers;
    draft.isLatent |= isUpToCallers;
    return isUpToCallers && sight.endsProgram ? Fate::Unread : fate;
  };
  llvm::erase_if(drafts_, [&](Draft &draft) {
    const bool isRead = settleFate(draft) != Fate::Unread;
    return !weigh(draft,
                  {.isIntact = draft.isAboutRelease()
                                   ? sight.seesReleases && world.wasOnlyBorrowed(draft.resource)
                                   : sight.isIntact,
                   .isReleasedSomewhere = world.isAccountedFor(draft.resource),
                   .isRightOnOtherSideOfFlag =
                       rightUses_.opposes(draft.evidence.subject, draft.flagTests),
                   .isTaintRead = isRead,
                   .isFinishedElsewhere = leftovers_.areTakenCareOf(draft, world.symbols())})
                .isReported();
  });
  // Vouching for an operator drops its stream fix here, and also where it is an entry itself.
  llvm::append_range(vouched_, operatorsInSequence(drafts_));
  gatherByOperator(drafts_);
}

void Recorder::consider(Draft &draft, const Sighting &sighting, llvm::ArrayRef<const State *> clean,
                        llvm::ArrayRef<State> states) {
  const State &faulty = *sighting.state;
  const Route route = routeOf(draft, faulty, clean, states, rightUses_.firstAt(sighting.site));
  const Verdict verdict = weigh(draft, {.path = route.doubt,
                                        .isOnEveryPath = clean.empty(),
                                        .isExpected = expectsItsError(draft, sighting.site)});
  if (!verdict.isReported())
    return;
  const Witness witness(draft, faulty, route.choices, sighting.sizes);
  if (!weigh(draft, {.path = faulty.isDegenerate ? Doubt::NoWitness : witness.doubt()})
           .isReported())
    return;
  if (!verdict.allowsFix)
    draft.edits.clear();
  witness.explain(draft, sighting.site);
  for (const analysis::Decision &decision : faulty.decisions)
    if (isGuard(decision, states) && (decision.onMode || decision.lost))
      draft.flagTests.emplace_back(decision.step, decision.side);
  unread_.watch(draft, faulty, sighting.site);
  leftovers_.watch(draft);
  draft.isLatent |= route.isLatent;
  draft.isBehindFlag = route.isBehindFlag;
  drafts_.push_back(draft);
}

void Recorder::endStep(llvm::ArrayRef<State> states) {
  for (const auto [draft, sighting] : llvm::zip(pending_, sightings_)) {
    if (draft.onlyWithholdsFix) {
      if (llvm::none_of(drafts_, [&](const Draft &kept) { return isRepeat(kept, draft); }))
        drafts_.push_back(draft);
      continue;
    }
    const auto sharesIt = [&](const State &state) {
      return llvm::any_of(llvm::zip(pending_, sightings_), [&](const auto &other) {
        return std::get<1>(other).state == &state && std::get<0>(other).check == draft.check &&
               !std::get<0>(other).onlyWithholdsFix;
      });
    };
    llvm::SmallVector<const State *> clean;
    bool isAlive = false;
    for (const State &state : states) {
      isAlive |= &state == sighting.state;
      if (!sharesIt(state) && !state.isDegenerate && !llvm::is_contained(idle_, &state))
        clean.push_back(&state);
    }
    if (isAlive && llvm::none_of(drafts_, [&](const Draft &kept) { return isRepeat(kept, draft); }))
      consider(draft, sighting, clean, states);
  }
  pending_.clear();
  sightings_.clear();
  idle_.clear();
}

} // namespace cutidy::driver
