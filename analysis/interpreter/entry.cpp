// Interpreter: starting a function whose callers are not known.

#include "analysis/interpreter/arithmetic.h"
#include "analysis/interpreter/interpreter.h"
#include "analysis/models/terms.h"

namespace cutidy::analysis {

Ending Interpreter::runEntry(const Routine &entry) {
  constexpr std::size_t stepsPerInstruction = 10;
  const ir::Function &function = *entry.function;
  budget_ += stepsPerInstruction * function.code.size();
  isMain_ = function.name.text() == "main";
  isOnlyForHost_ = function.target == ir::Target::Host;
  const ir::Instruction start{.op = ir::Op::Call, .span = function.span};
  Activation outside{.routine = &entry, .instruction = &start};
  active_ = &outside;

  States states{State(world_)};
  if (!isMain_)
    states.front().globals = world_.symbols().fresh(Definition::Input, world_.now(), -1);
  Value self;
  if (function.owner) {
    self = unknownValue(type(function.locals.front().type), Definition::Input, -2);
    states.front().edit(self.object).exists = 1;
  }
  runWithUnknownArguments(states, entry, self);
  const bool finished = !isExhausted();
  for (State &state : states)
    for (const auto &[id, object] : state.objects())
      world_.markAccountedFor(id);
  if (isMain_)
    destroyGlobals(std::move(states));
  else if (function.role == ir::Role::Constructor && !states.empty())
    runMethods(std::move(states), entry, self);
  observer_.finish(world_, !sawBrokenCode_ && !isExhausted());
  if (!finished)
    forEachWrittenPlace(function, [&](const ir::Instruction &place) {
      const Variable *variable = program_.variable(place.name, *entry.unit);
      ledger_.recordUnknownStore(variable != nullptr ? variable->identity : place.name);
    });
  active_ = nullptr;
  if (!finished)
    return Ending::OutOfSteps;
  if (nestedTooDeep_)
    return Ending::TooDeep;
  return isOverBudget() ? Ending::Hurried : Ending::Whole;
}

void Interpreter::runWithUnknownArguments(States &states, const Routine &routine,
                                          const Value &self) {
  const ir::Function &function = *routine.function;
  world_.advance();
  ir::Call call;
  for (std::uint32_t index = 0; index < function.parameters; ++index) {
    const ir::Local &parameter = function.locals[index];
    Value value = index == 0 && self.object != 0
                      ? self
                      : unknownValue(type(parameter.type), Definition::Input, index);
    if (isMain_ && index == 0 && isInteger(type(parameter.type)))
      world_.symbols()[value.number.symbol()].bounds = Range::atLeast(1);
    call.arguments.push_back({.value = hold(states, [&](State &) { return value; }),
                              .byReference = parameter.isReference});
  }
  call.into = hold(states, [&](State &) {
    return Value::at(
        world_.target(world_.symbols().fresh(Definition::Input, world_.now(), -1), {}));
  });
  for (State &state : states) {
    applyGiven(state, routine, call);
    if (device_ != nullptr)
      for (const ir::Argument &argument : call.arguments)
        device_->addParameter(get(state, argument.value));
  }
  enter(states, call, routine);
}

void Interpreter::applyGiven(State &state, const Routine &routine, const ir::Call &call) {
  const contracts::Contract *contract = program_.ownContract(routine.function->name);
  if (contract == nullptr)
    return;
  for (const contracts::Clause &clause : contract->clauses) {
    if (clause.verb != contracts::Verb::Given)
      continue;
    ir::Call declared = call;
    for (const auto [argument, parameter] : llvm::zip(declared.arguments, routine.function->locals))
      argument.type = parameter.type;
    declared.owner = routine.function->owner;
    const Value pointer =
        TermReader(*this, state, declared).value(clause.find(contracts::Key::Subject)).value;
    if (pointer.object != 0) {
      state.edit(pointer.object).space = clause.space;
      state.edit(pointer.object).site = {routine.function->span};
    }
  }
}

void Interpreter::runKernel(const Routine &kernel, KernelRecorder &recorder) {
  constexpr std::size_t kernelBudget = 4'000;
  budget_ = kernelBudget;
  device_ = &recorder;
  const ir::Instruction start{.op = ir::Op::Call, .span = kernel.function->span};
  Activation outside{.routine = &kernel, .instruction = &start};
  active_ = &outside;
  States states{State(world_)};
  states.front().globals = world_.lost();
  runWithUnknownArguments(states, kernel, {});
  if (sawBrokenCode_ || isOverBudget())
    recorder.giveUp();
  active_ = nullptr;
}

/// A library has no `main`, so each public method is tried on the object as it was constructed.
void Interpreter::runMethods(States states, const Routine &constructor, const Value &self) {
  const ir::Name owner = constructor.function->owner;
  for (State &state : states) {
    world_.advance();
    forgetPlaceholders(state, self, type(owner));
    state.registers.clear();
    // Anything may happen to globals before the next call.
    forgetGlobals(state, nullptr);
    state.streams.finishAll();
    // Whether another method comes first, and releases or fills its memory, is not known.
    state.escape(self);
  }
  for (const Routine *method : program_.methodsOf(owner)) {
    const ir::Function &function = *method->function;
    if (function.role == ir::Role::Constructor || !function.isPublic ||
        function.target != ir::Target::Host || isOverBudget())
      continue;
    States own = states;
    runWithUnknownArguments(own, *method, self);
  }
}

/// A constant that some method replaces is a placeholder, and that method may have to come first.
void Interpreter::forgetPlaceholders(State &state, const Value &object, const ir::Type *type) {
  for (const ir::Field &field : type->fields) {
    Value address = object.plus(field.offset);
    address.view = this->type(field.type);
    if (!program_.isReassigned(ir::Name(type->key.str() + "." + field.name.str())))
      continue;
    const bool isScalar = address.view->kind <= ir::TypeKind::Pointer;
    const Value held = state.load(address, isScalar ? address.view->size : pointerSize);
    if (!isScalar || (held.object == 0 && held.number.isConstant()))
      state.fill(address, address.view->size, Background::unknown(world_.lost(field.offset)));
  }
  if (!type->bases.empty() && type->fields.empty())
    forgetPlaceholders(state, object, this->type(type->bases.front()));
  else if (!type->bases.empty() && type->fields.front().offset > pointerSize)
    state.fill(object.plus(pointerSize), type->fields.front().offset - pointerSize,
               Background::unknown(world_.lost(-1)));
}

} // namespace cutidy::analysis
