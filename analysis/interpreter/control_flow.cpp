// Interpreter: moving paths through a function's code.

#include "analysis/interpreter/interpreter.h"
#include "analysis/memory/join.h"

namespace cutidy::analysis {

using ir::Op;

bool Interpreter::isOverBudget() const {
  return steps_ > budget_;
}
bool Interpreter::isExhausted() const {
  return steps_ > 3 * budget_;
}

Value Interpreter::get(const State &state, ir::Register reg) const {
  const std::size_t index = active_->firstRegister + reg;
  return reg != 0 && index < state.registers.size() ? state.registers[index] : Value();
}

void Interpreter::set(State &state, ir::Register reg, Value value) const {
  const std::size_t index = active_->firstRegister + reg;
  if (index >= state.registers.size())
    state.registers.resize(index + 1);
  state.registers[index] = std::move(value);
}

ir::Register Interpreter::hold(States &states, llvm::function_ref<Value(State &)> value) const {
  std::size_t index = active_->firstRegister + ir::resultAddress + 1;
  for (const State &state : states)
    index = std::max(index, state.registers.size());
  const auto reg = static_cast<ir::Register>(index - active_->firstRegister);
  for (State &state : states)
    set(state, reg, value(state));
  return reg;
}

void Interpreter::endStep(const States &states) {
  observer_.endStep(states);
  world_.advance();
}

void Interpreter::merge(States &states) {
  constexpr std::size_t mostPaths = 8;
  constexpr std::size_t mostInLoops = 4;
  constexpr std::size_t objectsPerStep = 16;
  if (states.size() < 2)
    return;
  collectGarbage(states, false);
  for (const State &state : states)
    steps_ += state.objects().size() / objectsPerStep;
  const std::size_t most = loopDepth_ > 1 ? mostInLoops : mostPaths;
  mergePaths(states, isOverBudget() ? 1 : most, loopDepth_);
}

void Interpreter::jump(State state, std::size_t target) const {
  const auto live = static_cast<std::size_t>(active_->routine->function->code[target].number);
  state.registers.resize(active_->firstRegister + live);
  active_->waiting[target].push_back(std::move(state));
}

Decision Interpreter::decisionOn(const Polynomial &condition) const {
  const Symbols &symbols = world_.symbols();
  // A test for equality on a plain input is how code asks for a mode. Sizes are not modes.
  const auto isMode = [&](const auto &self, const Polynomial &value) -> bool {
    const auto parts = value.symbols();
    if (parts.size() != 1)
      return false;
    const SymbolInfo &info = symbols[parts.front()];
    if (info.definition == Definition::Zero || info.definition == Definition::And)
      return self(self, info.left);
    return !info.sizesMemory &&
           (info.definition == Definition::Input || info.definition == Definition::Content);
  };
  return {.step = world_.now(),
          .frameStart = active_->frame->depth > 0 ? active_->frame->start : 0,
          .lost = symbols.isLost(condition),
          .onMode = isMode(isMode, condition)};
}

void Interpreter::branch(States &states, std::size_t position) {
  const ir::Instruction &test = instruction();
  const auto target = static_cast<std::size_t>(test.number);
  LoopRun *loop = test.op == Op::LoopTest ? active_->loop : nullptr;
  if (loop != nullptr && !std::exchange(loop->tested, true))
    loop->firstTest = position;
  const bool isLoopTest = loop != nullptr && loop->firstTest == position;

  States staying;
  for (State &state : states) {
    const Value tested = get(state, test.a);
    Polynomial condition = state.truthOf(tested);
    if (!condition.isKnown())
      condition = world_.lost();
    if (isLoopTest && testLoop(state, condition, position)) {
      staying.push_back(std::move(state));
      continue;
    }
    if (const std::optional<bool> truth = state.facts.truth(condition)) {
      if (*truth)
        staying.push_back(std::move(state));
      else
        jump(std::move(state), target);
      continue;
    }
    if (loop != nullptr)
      loop->forked = true;
    Decision decision = decisionOn(condition);
    decision.loop = isLoopTest;
    State leaving = state;
    if (leaving.facts.assumeTruth(condition, false)) {
      leaving.decisions.push_back(decision);
      jump(std::move(leaving), target);
    }
    if (state.facts.assumeTruth(condition, true)) {
      decision.side = true;
      state.decisions.push_back(decision);
      staying.push_back(std::move(state));
    }
  }
  states = std::move(staying);
}

void Interpreter::run(States states, std::size_t position, std::size_t end, bool atLoopHead) {
  Activation &active = *active_;
  const std::vector<ir::Instruction> &code = active.routine->function->code;
  for (position += atLoopHead ? 1 : 0; position < end && !isExhausted(); ++position) {
    if (states.empty()) {
      const auto next = active.waiting.lower_bound(position);
      if (next == active.waiting.end() || next->first >= end)
        return;
      position = next->first;
    }
    const ir::Instruction &instruction = code[position];
    active.instruction = &instruction;
    steps_ += states.size();
    switch (instruction.op) {
    case Op::Label:
      for (State &state : states)
        state.registers.resize(active.firstRegister + instruction.number);
      if (auto landed = active.waiting.extract(position))
        std::ranges::move(landed.mapped(), std::back_inserter(states));
      merge(states);
      if (const auto loop = active.routine->loops.find(position);
          loop != active.routine->loops.end()) {
        runLoop(std::exchange(states, {}), position, loop->second);
        position = loop->second.end - 1;
      }
      break;
    case Op::Jump:
      for (State &state : std::exchange(states, {}))
        jump(std::move(state), instruction.number);
      break;
    case Op::Branch:
    case Op::LoopTest:
      branch(states, position);
      break;
    case Op::Return:
      for (State &state : std::exchange(states, {})) {
        state.returned = get(state, instruction.a);
        active.returned.push_back(std::move(state));
      }
      break;
    case Op::Stop:
      states.clear();
      break;
    default:
      execute(states);
      observer_.trace(instruction, states, active.firstRegister);
    }
    endStep(states);
  }
}

} // namespace cutidy::analysis
