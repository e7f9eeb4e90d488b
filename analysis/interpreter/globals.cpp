// Interpreter: a global enters a path's state when the path first names it.

#include "analysis/interpreter/interpreter.h"

namespace cutidy::analysis {

using contracts::Space;

ObjectId Interpreter::globalObject(const Variable &variable) {
  return world_.fixed(&variable, [&](Object &object) {
    const ir::Type *whole = type(variable.global->type);
    object.kind = Object::Kind::Global;
    object.space = variable.global->space;
    object.name = variable.global->name;
    object.site = {variable.global->span};
    object.element = program_.innermost(whole);
    object.variable = &variable;
    if (whole->size > 0)
      object.extent = {.number = whole->size, .measure = Measure::Mixed};
  });
}

void Interpreter::touchGlobal(States &states) {
  const ir::Instruction &current = instruction();
  const Variable *variable = program_.variable(current.name, unit());
  Value address;
  if (variable != nullptr) {
    address = Value::at(globalObject(*variable), type(variable->global->type));
    address.field = variable->identity;
  }
  const auto startsFresh = [&](const State &state) {
    return variable != nullptr && !state.has(address.object) && variable->global->defined &&
           variable->global->space == Space::Static && (variable->isFixed() || state.globals == 0);
  };
  forEachGroup(states, startsFresh, [&](bool fresh, States &group) {
    for (State &state : group) {
      if (variable == nullptr || state.has(address.object))
        continue;
      Object &object = state.edit(address.object);
      object.pristine = true;
      if (fresh)
        object.contents = Contents(Background::zero());
      else if (state.globals != 0)
        object.contents = Contents(Background::unknown(
            world_.symbols().derived(Definition::Content, state.globals, address.object)));
    }
    if (!fresh || variable->initializer == nullptr || variable->initializer == active_->routine)
      return;
    enter(group, {}, *variable->initializer);
    // Running it again later must not allocate again.
    for (State &state : group)
      state.edit(address.object).pristine = !variable->initializer->effects.allocates;
  });
  for (State &state : states)
    set(state, current.result, address);
}

/// Forgets the globals that a function with these effects writes, or all of them without any.
void Interpreter::forgetGlobals(State &state, const Effects *effects) {
  llvm::SmallVector<ObjectId> written;
  if (effects == nullptr || effects->writesAnyGlobal) {
    state.globals = world_.lost(-2);
    for (const auto &[id, object] : state.objects())
      if (object->variable != nullptr && !object->variable->isFixed())
        written.push_back(id);
  } else {
    for (const Variable *variable : effects->writes)
      written.push_back(globalObject(*variable));
    // It may also write through a pointer that a global holds.
    for (const auto &[id, object] : State::Objects(state.objects()))
      if (object->variable != nullptr && effects->usesPointerGlobal)
        state.forget(Value::at(id), Reach::Pointees, world_.lost());
  }
  for (const ObjectId id : written)
    state.forget(Value::at(id), Reach::Object, world_.lost());
}

} // namespace cutidy::analysis
