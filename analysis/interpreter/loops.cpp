#include "analysis/interpreter/loops.h"

#include "analysis/interpreter/control_flow.h"
#include "analysis/memory/join.h"
#include "analysis/memory/loop_summary.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using ir::Loop;
using ir::Op;

namespace {

/// A loop goes on while `value` is positive or, if `untilZero`, other than zero.
struct Distance {
  Polynomial value = Polynomial::unknown();
  bool untilZero = false;
};

Distance distanceOf(const Symbols &symbols, const Polynomial &condition) {
  const Symbol negated = (1 - condition).symbol();
  const SymbolInfo &info = symbols[negated != 0 ? negated : condition.symbol()];
  if (info.definition == Definition::Positive)
    return {negated != 0 ? 1 - info.left : info.left};
  if (info.definition == Definition::Zero && negated != 0)
    return {info.left, true};
  return {};
}

/// The counter's value when the loop ends.
Polynomial finalCount(const Distance &distance, Symbol counter) {
  const Polynomial start = distance.value.substituted(counter, 0);
  const Polynomial stride = start - distance.value.substituted(counter, 1);
  if (distance.value != start - stride * Polynomial::of(counter))
    return Polynomial::unknown();
  if (distance.untilZero)
    return start.dividedExactlyBy(stride);
  if (stride.constant().value_or(0) <= 0)
    return Polynomial::unknown();
  return start.isConstant()
             ? Polynomial(llvm::divideCeilSigned(start.constantTerm(), stride.constantTerm()))
             : start.dividedExactlyBy(stride);
}

/// Whether the condition is like the first test of `for (i = 0; i < n; ++i)`. That test is assumed
/// to pass, since sizes are assumed not to be zero.
bool startsFromZero(const Distance &distance) {
  const llvm::ArrayRef<Polynomial::Term> terms = distance.value.terms();
  return terms.size() == 1 && distance.value.constantTerm() == 0 &&
         (distance.untilZero || terms.front().coefficient > 0);
}

/// Whether the loop may end within `most` iterations, judging by the distances from its counter to
/// its limit so far.
bool mayEndSoon(llvm::ArrayRef<std::int64_t> gaps, std::size_t most, bool tiny) {
  if (!tiny)
    return std::cmp_less_equal(gaps.back(), most);
  if (gaps.size() < 3)
    return true;
  const std::int64_t stride = gaps[gaps.size() - 2] - gaps.back();
  const bool isSteady = stride == gaps[gaps.size() - 3] - gaps[gaps.size() - 2];
  return !isSteady || (stride > 0 && std::cmp_less_equal(gaps.back() / stride, most - gaps.size()));
}

/// Whether the loop has only just begun to give work to several streams. One that alternates
/// between two buffers first comes back to each in its third iteration, which a summary would blur.
bool isFillingPipeline(const States &states, Step start, std::size_t iteration) {
  const auto feedsSeveralStreams = [&](const State &state) {
    llvm::SmallDenseSet<std::uint64_t> streams;
    for (const Pending &work : state.streams.pending())
      if (work.mayRace && work.kind != Pending::Kind::Event && work.since >= start &&
          work.stream.isDistinct)
        streams.insert(work.stream.isDefault() ? 0 : work.stream.id);
    return streams.size() > 1;
  };
  return iteration < 2 && llvm::any_of(states, feedsSeveralStreams);
}

std::size_t mostIterations(Machine &machine, const Loop &loop) {
  constexpr std::array<std::size_t, 3> byDepth = {8, 8, 4};
  constexpr std::size_t ifTiny = 40;
  if (machine.budget.isOver() || machine.loopDepth > byDepth.size())
    return 1;
  return loop.tiny && machine.loopDepth == 1 ? ifTiny : byDepth.at(machine.loopDepth - 1);
}

States runIteration(Machine &machine, States states, std::size_t head, LoopRun &run) {
  const llvm::SaveAndRestore current(machine.active->loop, &run);
  const auto setAncestor = [&](State &state, std::size_t index) {
    state.lineage.resize(machine.loopDepth);
    state.lineage.back() = static_cast<std::uint8_t>(index);
  };
  for (const auto [index, state] : llvm::enumerate(states))
    setAncestor(state, index);
  // A path that has jumped into the middle of the loop counts as coming from the first one.
  for (auto &[target, entering] : machine.active->waiting)
    if (target > head && target < run.loop->end)
      for (State &state : entering)
        setAncestor(state, 0);
  analysis::run(machine, std::move(states), head, run.loop->end, true);
  auto back = machine.active->waiting.extract(head);
  States after = back ? std::move(back.mapped()) : States();
  if (machine.active->routine->effects.allocates)
    machine.lifetimes.collectGarbage(after, false);
  return after;
}

void summariseLoop(Machine &machine, const States &before, States after, std::size_t head,
                   const Loop &loop, Step start, std::size_t iteration) {
  constexpr std::size_t mostRounds = 4;
  machine.world().advance();
  const Symbol counter =
      machine.world()
          .symbols()
          .fresh(Definition::Counter, machine.world().now(), 0, Range::atLeast(0))
          .symbol();
  const auto ancestor = [&](const State &state) { return state.lineage[machine.loopDepth - 1]; };
  mergePaths(after, 1, machine.loopDepth);
  std::vector<LoopSummary> summaries;
  for (State &state : after) {
    const State &earlier = before[ancestor(state)];
    summaries.emplace_back(earlier, std::move(state), counter, start);
  }

  for (std::size_t round = 0; round <= mostRounds; ++round) {
    const std::size_t mark = machine.observer.mark();
    auto waiting = std::exchange(machine.active->waiting, {});
    const std::size_t returned = machine.active->returned.size();
    // Each round multiplies the work of nested loops, so once over budget, give up precision at
    // once to converge in fewer rounds.
    const bool isHurried = machine.budget.isOver() && machine.device == nullptr;
    States heads;
    for (LoopSummary &summary : summaries) {
      if (isHurried || round == mostRounds)
        summary.giveUp();
      heads.push_back(summary.head());
    }
    LoopRun run{.loop = &loop, .counter = counter, .iteration = iteration};
    bool widened = false;
    for (const State &state : runIteration(machine, std::move(heads), head, run)) {
      LoopSummary &summary = summaries[ancestor(state)];
      const std::size_t givenUp = summary.changedObjects();
      widened |= round < mostRounds && summary.widen(state) &&
                 (!isHurried || summary.changedObjects() > givenUp);
    }

    std::swap(waiting, machine.active->waiting);
    if (!widened) {
      for (auto &[target, states] : waiting)
        std::ranges::move(states, std::back_inserter(machine.active->waiting[target]));
      return;
    }
    machine.observer.rollBack(mark);
    machine.active->returned.erase(machine.active->returned.begin() +
                                       static_cast<std::ptrdiff_t>(returned),
                                   machine.active->returned.end());
  }
}

} // namespace

bool testLoop(Machine &machine, State &state, const Polynomial &condition, std::size_t position) {
  LoopRun &run = *machine.active->loop;
  const std::vector<ir::Instruction> &code = machine.active->body->code;
  const ir::Instruction &comparison = code[position - (code[position - 1].op == Op::Not ? 2 : 1)];
  if (comparison.op == Op::Less || comparison.op == Op::Equal) {
    const Polynomial gap =
        machine.get(state, comparison.b).number - machine.get(state, comparison.a).number;
    const std::int64_t unit =
        std::max<std::int64_t>(machine.program().elementOf(machine.type(comparison.type))->size, 1);
    if (gap.isConstant() && gap != Range::lowest)
      run.gap = std::max(run.gap.value_or(0), std::abs(gap.constantTerm()) / unit);
  }
  if (state.facts.truth(condition).has_value())
    return false;

  const Distance distance = distanceOf(machine.world().symbols(), condition);
  if (run.counter == 0) {
    run.forked = true;
    return run.iteration == 0 && startsFromZero(distance) &&
           state.facts.assumeTruth(condition, true);
  }
  const Polynomial count = finalCount(distance, run.counter);
  if (!count.isKnown() || state.facts.range(count).high < 0)
    return false;
  // The loop is sure both to run and to end, so neither way out of this test counts as a decision.
  State leaving = state;
  settleCounter(leaving, run.counter, count);
  if (leaving.facts.assume(count, Range::atLeast(0)))
    jump(machine, std::move(leaving), machine.instruction().number);
  if (run.loop->singleExit)
    state.counters.push_back(
        {run.counter, count - 1, machine.world().now(), static_cast<std::int64_t>(run.iteration)});
  state.facts.assumeTruth(condition, true);
  return true;
}

void runLoop(Machine &machine, States states, std::size_t head, const Loop &loop) {
  machine.world().advance();
  const Step start = machine.world().now();
  // Each path is summarised on its own, and loops inside loops multiply the work.
  constexpr std::array<std::size_t, 3> mostPaths = {6, 4, 2};
  if (states.size() > 1)
    mergePaths(states, mostPaths.at(std::min(machine.loopDepth, mostPaths.size() - 1)),
               machine.loopDepth);
  machine.lifetimes.collectGarbage(states, false);
  const llvm::SaveAndRestore depth(machine.loopDepth, machine.loopDepth + 1);
  const std::size_t most = mostIterations(machine, loop);
  llvm::SmallVector<std::int64_t> gaps;
  for (std::size_t iteration = 0; !states.empty(); ++iteration) {
    LoopRun run{.loop = &loop, .iteration = iteration};
    States after = runIteration(machine, states, head, run);
    if (run.gap)
      gaps.push_back(*run.gap);
    const bool goesOn = run.tested && !run.forked && iteration < most &&
                        (!run.gap || mayEndSoon(gaps, most, loop.tiny) ||
                         isFillingPipeline(after, start, iteration));
    if (!goesOn && !after.empty()) {
      summariseLoop(machine, states, std::move(after), head, loop, start, iteration + 1);
      return;
    }
    const llvm::SaveAndRestore outside(machine.loopDepth, machine.loopDepth - 1);
    merge(machine, after);
    states = std::move(after);
  }
}

} // namespace cutidy::analysis
