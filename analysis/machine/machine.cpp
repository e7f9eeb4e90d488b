#include "analysis/machine/machine.h"

namespace cutidy::analysis {

using ir::TypeKind;

Range boundsOf(const ir::Type *type) {
  if (type->kind == TypeKind::Bool)
    return {0, 1};
  return type->kind == TypeKind::Unsigned ? Range::atLeast(0) : Range();
}

Range representableBy(const ir::Type *type) {
  const auto bits = static_cast<unsigned>(type->size * CHAR_BIT);
  if (type->size <= 0 || type->size >= pointerSize)
    return boundsOf(type);
  if (type->kind == TypeKind::Signed)
    return {llvm::minIntN(bits), llvm::maxIntN(bits)};
  return boundsOf(type).meet(Range::atMost(llvm::maxIntN(bits + 1)));
}

Value Machine::get(const State &state, ir::Register reg) const {
  const std::size_t index = active->firstRegister + reg;
  return reg != 0 && index < state.registers.size() ? state.registers[index] : Value();
}

void Machine::set(State &state, ir::Register reg, Value value) const {
  const std::size_t index = active->firstRegister + reg;
  if (index >= state.registers.size())
    state.registers.resize(index + 1);
  state.registers[index] = std::move(value);
}

ir::Register Machine::hold(States &states, llvm::function_ref<Value(State &)> value) const {
  std::size_t index = active->firstRegister + ir::resultAddress + 1;
  for (const State &state : states)
    index = std::max(index, state.registers.size());
  const auto reg = static_cast<ir::Register>(index - active->firstRegister);
  for (State &state : states)
    set(state, reg, value(state));
  return reg;
}

ObjectId Machine::objectOf(const Variable &variable) const {
  return world_.fixed(variable.identity.identity(), [&](Object &object) {
    const ir::Type *whole = type(variable.global->type);
    object.kind = Object::Kind::Global;
    object.space = variable.global->space;
    object.name = variable.global->name;
    object.site = {variable.global->span};
    object.element = program().innermost(whole);
    object.variable = &variable;
    if (whole->size > 0)
      object.extent = {.number = whole->size, .measure = Measure::Mixed};
  });
}

void Machine::endStep(const States &states) {
  observer.endStep(states);
  world_.advance();
}

Value Machine::unknownValue(const ir::Type *type, Definition definition, const Evidence &why,
                            std::int64_t part) const {
  if (type->kind == TypeKind::Float || type->kind == TypeKind::Void)
    return {};
  const Polynomial number =
      world_.symbols().fresh(definition, world_.now(), part, boundsOf(type), why);
  world_.symbols()[number.symbol()].representable = representableBy(type);
  return type->kind == TypeKind::Pointer ? Value::at(world_.target(number, {})) : Value::of(number);
}

} // namespace cutidy::analysis
