// Interpreter: starting a function whose callers are not known.

#include "analysis/interpreter/arithmetic.h"
#include "analysis/interpreter/interpreter.h"

#include <llvm/Support/raw_ostream.h> // DEBUG
namespace cutidy::analysis {

bool Interpreter::runEntry(const Routine &entry) {
  const ir::Function &function = *entry.function;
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
  if (function.role == ir::Role::Constructor && !states.empty())
    runMethods(std::move(states), entry, self);
  if (!finished)
    forEachWrittenPlace(function, [&](const ir::Instruction &place) {
      const Variable *variable = program_.variable(place.name, *entry.unit);
      ledger_.recordUnknownStore(variable != nullptr ? variable->identity : place.name);
    });
  if (getenv("TRACE")) llvm::errs() << "STEPS " << steps_ << " " << function.name.text() << " " << function.span.file.text() << "\n"; // DEBUG
  active_ = nullptr;
  return finished;
}

void Interpreter::runWithUnknownArguments(States &states, const Routine &routine,
                                          const Value &self) {
  const ir::Function &function = *routine.function;
  world_.advance();
  ir::Call call;
  for (std::uint32_t index = 0; index < function.parameters; ++index) {
    const ir::Local &parameter = function.locals[index];
    const Value value = index == 0 && function.owner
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
  enter(states, call, routine);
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
