// The model of `std::function`. Its first word points to a function, or to its own copy of a
// functor.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"

namespace cutidy::analysis {

using ir::TypeKind;

namespace {

/// Copies or moves the argument into new memory, and returns the register that points to that.
ir::Register keepFunctor(const ModelCall &model, const ir::Type *functor) {
  Machine &machine = model.machine;
  const Routine *constructor = machine.program().routine(model.call.constructor, machine.unit());
  const ir::Register kept = machine.hold(model.states, [&](State &state) {
    const Value target = Value::at(machine.world().createdNow(), functor);
    Object &copy = state.create(target.object);
    copy.kind = Object::Kind::Elements;
    copy.space = contracts::Space::Heap;
    copy.dynamicType = functor;
    if (constructor == nullptr)
      state.copy(target, model.get(state, 1), functor->size);
    // Without its constructor, the copy has not taken its share in what the functor owns.
    if (constructor == nullptr && functor->destructor)
      state.forget(target, Reach::Object, machine.world().lost(Reason::Container));
    return target;
  });
  if (constructor != nullptr)
    machine.calls.call(model.states, {.arguments = {{.value = kept}, model.call.arguments[1]}},
                       {constructor});
  return kept;
}

Value takeTarget(const ModelCall &model, State &state) {
  const ir::Type *given = model.typeOf(1);
  if (given->kind == TypeKind::Function)
    return model.get(state, 1);
  const Value target = model.pointer(state, 1);
  if (given->kind != TypeKind::Callable)
    return target;
  // A copy shares the functor with the original, so neither may destroy it.
  if (model.call.arguments[1].isMoved)
    state.store(model.get(state, 1), pointerSize, Value::of(0));
  else
    state.escape(target);
  return target;
}

bool assign(const ModelCall &model) {
  const ir::Type *given = model.typeOf(1);
  const ir::Register target = given->callOperator
                                  ? keepFunctor(model, given)
                                  : model.machine.hold(model.states, [&](State &state) {
                                      return takeTarget(model, state);
                                    });
  return model.each([&](State &state) {
    if (!model.name.empty())
      state.escape(state.load(model.get(state, 0), pointerSize));
    state.store(model.get(state, 0), pointerSize, model.machine.get(state, target));
    return model.get(state, 0);
  });
}

const ir::Type *functorAt(const State &state, const Value &target) {
  const Object *object = state.find(target.object);
  return object != nullptr ? object->dynamicType : nullptr;
}

} // namespace

void callStored(Machine &machine, States &states, ir::Register address, const ir::Call &call) {
  const ir::Register target = machine.hold(states, [&](State &state) {
    return machine.memory.load(state, machine.get(state, address), &rawPointer);
  });
  forEachGroup(
      states, [&](const State &state) { return functorAt(state, machine.get(state, target)); },
      [&](const ir::Type *functor, States &group) {
        machine.calls.callValue(group, target, functor, call);
      });
}

bool callFunction(const ModelCall &model) {
  if ((model.name.empty() || model.name == "operator=") && model.count() == 2)
    return assign(model);
  if (model.name != "operator()")
    return false;
  ir::Call inner = model.call;
  inner.arguments.erase(inner.arguments.begin());
  inner.owner = {}; // The stored function is no method of `std::function`.
  callStored(model.machine, model.states, model.call.arguments.front().value, inner);
  return true;
}

void destroyFunction(Machine &machine, States &states, ir::Register address,
                     const ir::Type * /*function*/) {
  const ir::Register target = machine.hold(
      states, [&](State &state) { return state.load(machine.get(state, address), pointerSize); });
  const auto ownedFunctor = [&](const State &state) {
    const Object *object = state.find(machine.get(state, target).object);
    return object != nullptr && !object->escaped && object->exact ? object->dynamicType : nullptr;
  };
  forEachGroup(states, ownedFunctor, [&](const ir::Type *functor, States &group) {
    if (functor != nullptr)
      machine.calls.destroy(group, target, functor, false);
  });
}

} // namespace cutidy::analysis
