// Interpreter: short loops run iteration by iteration; the rest run once, and then once for all.

#include "analysis/interpreter/interpreter.h"
#include "analysis/memory/join.h"
#include "analysis/memory/loop_summary.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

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

/// As in `i < n` from zero, which is taken to hold: nobody means a size to be zero.
bool startsFromZero(const Distance &distance) {
  const llvm::ArrayRef<Polynomial::Term> terms = distance.value.terms();
  return terms.size() == 1 && distance.value.constantTerm() == 0 &&
         (distance.untilZero || terms.front().coefficient > 0);
}

/// Whether the gaps seen so far leave hope of an end within `most` iterations.
bool mayEndSoon(llvm::ArrayRef<std::int64_t> gaps, std::size_t most, bool tiny) {
  if (!tiny)
    return std::cmp_less_equal(gaps.back(), most);
  if (gaps.size() < 3)
    return true;
  const std::int64_t stride = gaps[gaps.size() - 2] - gaps.back();
  const bool isSteady = stride == gaps[gaps.size() - 3] - gaps[gaps.size() - 2];
  return !isSteady || (stride > 0 && std::cmp_less_equal(gaps.back() / stride, most - gaps.size()));
}

} // namespace

/// Handles what is particular to a loop's own test. True if the path is to go on with no fork.
bool Interpreter::testLoop(State &state, const Polynomial &condition, std::size_t position) {
  LoopRun &run = *active_->loop;
  const std::vector<ir::Instruction> &code = active_->routine->function->code;
  const ir::Instruction &comparison = code[position - (code[position - 1].op == Op::Not ? 2 : 1)];
  if (comparison.op == Op::Less || comparison.op == Op::Equal) {
    const Polynomial gap = get(state, comparison.b).number - get(state, comparison.a).number;
    const std::int64_t unit =
        std::max<std::int64_t>(program_.elementOf(type(comparison.type))->size, 1);
    if (gap.isConstant() && gap != Range::lowest)
      run.gap = std::max(run.gap.value_or(0), std::abs(gap.constantTerm()) / unit);
  }
  if (state.facts.truth(condition).has_value())
    return false;

  const Distance distance = distanceOf(world_.symbols(), condition);
  if (run.counter == 0) {
    run.forked = true;
    return run.iteration == 0 && startsFromZero(distance) &&
           state.facts.assumeTruth(condition, true);
  }
  const Polynomial count = finalCount(distance, run.counter);
  if (!count.isKnown() || state.facts.range(count).high < 0)
    return false;
  // The way out and the way on are the same run at different times, so neither is a decision.
  State leaving = state;
  settleCounter(leaving, run.counter, count);
  if (leaving.facts.assume(count, Range::atLeast(0)))
    jump(std::move(leaving), instruction().number);
  if (run.loop->singleExit)
    state.counters.push_back({run.counter, count - 1, world_.now()});
  state.facts.assumeTruth(condition, true);
  return true;
}

std::size_t Interpreter::mostIterations(const Loop &loop) const {
  constexpr std::array<std::size_t, 3> byDepth = {8, 8, 4};
  constexpr std::size_t ifTiny = 40;
  if (isOverBudget() || loopDepth_ > byDepth.size())
    return 1;
  return loop.tiny && loopDepth_ == 1 ? ifTiny : byDepth.at(loopDepth_ - 1);
}

States Interpreter::runIteration(States states, std::size_t head, LoopRun &run) {
  const llvm::SaveAndRestore current(active_->loop, &run);
  for (const auto [index, state] : llvm::enumerate(states)) {
    state.lineage.resize(loopDepth_);
    state.lineage.back() = static_cast<std::uint8_t>(index);
  }
  this->run(std::move(states), head, run.loop->end, true);
  auto back = active_->waiting.extract(head);
  States after = back ? std::move(back.mapped()) : States();
  if (active_->routine->effects.allocates)
    collectGarbage(after, false);
  return after;
}

void Interpreter::runLoop(States states, std::size_t head, const Loop &loop) {
  world_.advance();
  const Step start = world_.now();
  // Each path is summarised on its own, and loops inside loops multiply the work.
  constexpr std::array<std::size_t, 3> mostPaths = {6, 4, 2};
  if (states.size() > 1)
    mergePaths(states, mostPaths.at(std::min(loopDepth_, mostPaths.size() - 1)), loopDepth_);
  collectGarbage(states, false);
  const llvm::SaveAndRestore depth(loopDepth_, loopDepth_ + 1);
  const std::size_t most = mostIterations(loop);
  llvm::SmallVector<std::int64_t> gaps;
  for (std::size_t iteration = 0; !states.empty(); ++iteration) {
    LoopRun run{.loop = &loop, .iteration = iteration};
    States after = runIteration(states, head, run);
    if (run.gap)
      gaps.push_back(*run.gap);
    const bool goesOn = run.tested && !run.forked && iteration < most &&
                        (!run.gap || mayEndSoon(gaps, most, loop.tiny));
    if (!goesOn && !after.empty()) {
      summariseLoop(states, std::move(after), head, loop, start);
      return;
    }
    const llvm::SaveAndRestore outside(loopDepth_, loopDepth_ - 1);
    merge(after);
    states = std::move(after);
  }
}

void Interpreter::summariseLoop(const States &before, States after, std::size_t head,
                                const Loop &loop, Step start) {
  constexpr std::size_t mostRounds = 4;
  world_.advance();
  const Symbol counter =
      world_.symbols().fresh(Definition::Counter, world_.now(), 0, Range::atLeast(0)).symbol();
  const auto ancestor = [&](const State &state) { return state.lineage[loopDepth_ - 1]; };
  mergePaths(after, 1, loopDepth_);
  std::vector<LoopSummary> summaries;
  for (State &state : after) {
    const State &earlier = before[ancestor(state)];
    summaries.emplace_back(earlier, std::move(state), counter, start);
  }

  for (std::size_t round = 0; round <= mostRounds; ++round) {
    const std::size_t mark = observer_.mark();
    auto waiting = std::exchange(active_->waiting, {});
    const std::size_t returned = active_->returned.size();
    // Each round multiplies the work of the loops inside, so past the budget they are kept few.
    const bool isHurried = isOverBudget() && device_ == nullptr;
    States heads;
    for (LoopSummary &summary : summaries) {
      if (isHurried || round == mostRounds)
        summary.giveUp();
      heads.push_back(summary.head());
    }
    LoopRun run{.loop = &loop, .counter = counter};
    bool widened = false;
    for (const State &state : runIteration(std::move(heads), head, run)) {
      LoopSummary &summary = summaries[ancestor(state)];
      const std::size_t givenUp = summary.changedObjects();
      widened |= round < mostRounds && summary.widen(state) &&
                 (!isHurried || summary.changedObjects() > givenUp);
    }

    std::swap(waiting, active_->waiting);
    if (!widened) {
      for (auto &[target, states] : waiting)
        std::ranges::move(states, std::back_inserter(active_->waiting[target]));
      return;
    }
    observer_.rollBack(mark);
    active_->returned.erase(active_->returned.begin() + static_cast<std::ptrdiff_t>(returned),
                            active_->returned.end());
  }
}

} // namespace cutidy::analysis
