#include "analysis/interpreter/control_flow.h"

#include "analysis/interpreter/instructions.h"
#include "analysis/interpreter/loops.h"
#include "analysis/memory/join.h"

namespace cutidy::analysis {

using ir::Op;

namespace {

Decision decisionOn(Machine &machine, const Polynomial &condition) {
  const Symbols &symbols = machine.world().symbols();
  // `if (onDevice)` and `if (kind == Pinned)` ask for a mode. A test of a size does not.
  const auto isMode = [&](const auto &self, const Polynomial &value) -> bool {
    const auto parts = value.symbols();
    if (parts.size() != 1)
      return false;
    const SymbolInfo &info = symbols[parts.front()];
    if (info.definition == Definition::Zero || info.definition == Definition::And)
      return self(self, info.left);
    return !info.sizesMemory && !info.describesTensor &&
           (info.definition == Definition::Input || info.definition == Definition::Content);
  };
  return {.step = machine.world().now(),
          .frameStart = machine.active->frame->depth > 0 ? machine.active->frame->start : 0,
          .lost = symbols.isLost(condition),
          .onMode = isMode(isMode, condition),
          .condition = condition,
          .branch = &machine.instruction(),
          .frame = machine.active->frame};
}

/// Whether the path has just found that a call such as `fopen` failed.
bool hasFailed(const State &state, const Polynomial &condition) {
  const Symbols &symbols = state.world().symbols();
  return llvm::any_of(condition.symbols(), [&](Symbol symbol) {
    const Symbol tested =
        symbols[symbol].definition == Definition::Zero ? symbols[symbol].left.symbol() : symbol;
    return symbols[tested].failsIfZero && state.facts.truth(Polynomial::of(tested)) == false;
  });
}

/// If this branch is in a helper, and some path does not know the flag that it tests, gives the
/// decision that such a path will take.
std::optional<Decision> decisionOnFlag(Machine &machine, const States &states) {
  if (states.size() > 1 && machine.active->frame->depth > 0)
    for (const State &state : states)
      if (const Polynomial condition = state.truthOf(machine.get(state, machine.instruction().a));
          condition.isKnown() && !state.facts.truth(condition).has_value())
        if (Decision decision = decisionOn(machine, condition); decision.lost || decision.onMode)
          return decision;
  return std::nullopt;
}

void branch(Machine &machine, States &states, std::size_t position) {
  const ir::Instruction &test = machine.instruction();
  const auto target = static_cast<std::size_t>(test.number);
  LoopRun *loop = test.op == Op::LoopTest ? machine.active->loop : nullptr;
  if (loop != nullptr && !std::exchange(loop->tested, true))
    loop->firstTest = position;
  const bool isLoopTest = loop != nullptr && loop->firstTest == position;

  // A path that knows the flag may soon be joined with one that does not. The two must share the
  // decision, or the joined path would seem to get there whatever the flag is.
  std::optional<Decision> shared = isLoopTest ? std::nullopt : decisionOnFlag(machine, states);
  States staying;
  for (State &state : states) {
    const Value tested = machine.get(state, test.a);
    Polynomial condition = state.truthOf(tested);
    if (!condition.isKnown())
      condition = machine.world().lost(Reason::Arithmetic);
    if (isLoopTest && testLoop(machine, state, condition, position)) {
      staying.push_back(std::move(state));
      continue;
    }
    if (const std::optional<bool> truth = state.facts.truth(condition)) {
      if (shared) {
        shared->side = *truth;
        shared->condition = condition;
        state.decide(*shared);
      }
      if (*truth)
        staying.push_back(std::move(state));
      else
        jump(machine, std::move(state), target);
      continue;
    }
    if (loop != nullptr)
      loop->forked = true;
    Decision decision = decisionOn(machine, condition);
    decision.loop = isLoopTest;
    State leaving = state;
    if (leaving.facts.assumeTruth(condition, false)) {
      leaving.decide(decision);
      leaving.isDegenerate |= hasFailed(leaving, condition);
      jump(machine, std::move(leaving), target);
    }
    if (state.facts.assumeTruth(condition, true)) {
      decision.side = true;
      state.decide(decision);
      state.isDegenerate |= hasFailed(state, condition);
      staying.push_back(std::move(state));
    }
  }
  states = std::move(staying);
}

void trace(Machine &machine, const States &states, bool isOver) {
  const Activation &active = *machine.active;
  machine.observer.trace({*active.instruction, *active.frame, states, active.firstRegister,
                          active.firstLocal, isOver});
}

void endException(Machine &machine, States &states) {
  machine.lifetimes.collectGarbage(states, false);
  for (State &state : states)
    state.isThrowing = false;
}

auto landingsAround(const Activation &active) {
  const llvm::ArrayRef<ir::Instruction> code = active.body->code;
  // Outside the entry, and at the end of `main`, the running instruction is not part of any code.
  const bool isInCode = active.frame != nullptr && active.instruction >= code.begin() &&
                        active.instruction < code.end();
  const std::size_t position = isInCode ? active.instruction - code.begin() : code.size();
  return llvm::make_filter_range(active.body->landings, [position](const ir::Landing &landing) {
    return landing.begin <= position && position < landing.end;
  });
}

} // namespace

bool wouldCatch(const Activation &active) {
  return active.isInTry || llvm::any_of(landingsAround(active), std::mem_fn(&ir::Landing::catches));
}

void unwind(Machine &machine, States states) {
  if (states.empty() || !wouldCatch(*machine.active) || machine.budget.isOver())
    return;
  const auto landings = landingsAround(*machine.active);
  for (State &state : states) {
    state.isThrowing = true;
    state.returned = {};
    if (landings.empty())
      machine.active->returned.push_back(std::move(state));
    else
      jump(machine, std::move(state), landings.begin()->target);
  }
}

void merge(Machine &machine, States &states) {
  constexpr std::size_t mostPaths = 8;
  constexpr std::size_t mostInLoops = 4;
  constexpr std::size_t objectsPerStep = 16;
  if (states.size() < 2)
    return;
  machine.lifetimes.collectGarbage(states, false);
  for (const State &state : states)
    machine.budget.spend(state.objects().size() / objectsPerStep);
  const std::size_t most = machine.loopDepth > 1 ? mostInLoops : mostPaths;
  mergePaths(states, machine.budget.isOver() ? 1 : most, machine.loopDepth);
}

void jump(Machine &machine, State state, std::size_t target) {
  const auto live = static_cast<std::size_t>(machine.active->body->code[target].number);
  state.registers.resize(machine.active->firstRegister + live);
  machine.active->waiting[target].push_back(std::move(state));
}

void run(Machine &machine, States states, std::size_t position, std::size_t end, bool atLoopHead) {
  Activation &active = *machine.active;
  const std::vector<ir::Instruction> &code = active.body->code;
  for (position += atLoopHead ? 1 : 0; position < end && !machine.budget.isExhausted();
       ++position) {
    if (states.empty()) {
      const auto next = active.waiting.lower_bound(position);
      if (next == active.waiting.end() || next->first >= end)
        return;
      position = next->first;
    }
    const ir::Instruction &instruction = code[position];
    active.instruction = &instruction;
    if (instruction.span.file && !active.routine->function->library)
      machine.world().setPlace(instruction.span);
    machine.budget.spend(states.size());
    switch (instruction.op) {
    case Op::Label:
      for (State &state : states)
        state.registers.resize(active.firstRegister + instruction.number);
      if (auto landed = active.waiting.extract(position))
        std::ranges::move(landed.mapped(), std::back_inserter(states));
      merge(machine, states);
      if (const auto loop = active.body->loops.find(position); loop != active.body->loops.end()) {
        runLoop(machine, std::exchange(states, {}), position, loop->second);
        position = loop->second.end - 1;
      }
      break;
    case Op::Jump:
      for (State &state : std::exchange(states, {}))
        jump(machine, std::move(state), instruction.number);
      break;
    case Op::Branch:
    case Op::LoopTest:
      branch(machine, states, position);
      break;
    case Op::Return:
      for (State &state : std::exchange(states, {})) {
        state.returned = machine.get(state, instruction.a);
        active.returned.push_back(std::move(state));
      }
      break;
    case Op::Throw:
      unwind(machine, std::exchange(states, {}));
      break;
    case Op::Catch:
      endException(machine, states);
      break;
    case Op::Stop:
      states.clear();
      break;
    default:
      trace(machine, states, false);
      execute(machine, states);
      trace(machine, states, true);
    }
    machine.endStep(states);
  }
}

} // namespace cutidy::analysis
