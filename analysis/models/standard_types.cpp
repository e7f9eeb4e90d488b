#include "analysis/models/standard_types.h"

#include "analysis/interpreter/arithmetic.h"

namespace cutidy::analysis {

using ir::TypeKind;

namespace {

bool callExtreme(const ModelCall &model) {
  if (model.count() != 2 || model.typeOf(0)->kind > TypeKind::Float)
    return false;
  const Definition which = model.name == "min" ? Definition::Minimum : Definition::Maximum;
  return model.each([&](State &state) {
    for (const ir::Argument &argument : model.call.arguments)
      if (argument.byReference)
        model.interpreter.accessFromHost(state, model.interpreter.get(state, argument.value), false,
                                         argument.text, model.call.name);
    Value result = extreme(state, which, model.scalar(state, 0), model.scalar(state, 1));
    if (!model.call.arguments.front().byReference)
      return result;
    const Value referent = Value::at(model.interpreter.world().createdNow());
    state.create(referent.object);
    state.store(referent, model.typeOf(0)->size, result);
    return referent;
  });
}

bool callSwap(const ModelCall &model) {
  const ir::Type *swapped = model.typeOf(0);
  if (model.count() != 2 || swapped->size == 0)
    return false;
  return model.each([&](State &state) {
    const std::array places = {model.get(state, 0), model.get(state, 1)};
    for (const auto [place, argument] : llvm::zip(places, model.call.arguments))
      model.interpreter.accessFromHost(state, place, true, argument.text, model.call.name);
    if (swapped->kind > TypeKind::Pointer) {
      swapBytes(state, places[0], places[1], swapped->size);
      return Value();
    }
    const std::array values = {model.scalar(state, 0), model.scalar(state, 1)};
    model.interpreter.store(state, places[0], swapped, values[1]);
    model.interpreter.store(state, places[1], swapped, values[0]);
    return Value();
  });
}

/// A `std::function` points to a function, or to its own copy of a functor.
bool callFunction(const ModelCall &model) {
  Interpreter &interpreter = model.interpreter;
  if ((model.name.empty() || model.name == "operator=") && model.count() == 2) {
    const ir::Type *callable = model.typeOf(1);
    return model.each([&](State &state) {
      Value target =
          callable->kind == TypeKind::Function ? model.get(state, 1) : model.pointer(state, 1);
      if (callable->callOperator) {
        target = Value::at(interpreter.world().createdNow());
        Object &copy = state.create(target.object);
        copy.kind = Object::Kind::Elements;
        copy.space = contracts::Space::Heap;
        copy.dynamicType = callable;
        state.copy(target, model.get(state, 1), callable->size);
      }
      state.store(model.get(state, 0), pointerSize, target);
      return model.get(state, 0);
    });
  }
  if (model.name != "operator()")
    return false;
  ir::Call inner = model.call;
  inner.arguments.erase(inner.arguments.begin());
  const ir::Register target =
      interpreter.hold(model.states, [&](State &state) { return model.pointer(state, 0); });
  const auto functorOf = [&](const State &state) {
    const Object *object = state.find(interpreter.get(state, target).object);
    return object != nullptr ? object->dynamicType : nullptr;
  };
  forEachGroup(model.states, functorOf, [&](const ir::Type *functor, States &group) {
    interpreter.callValue(group, target, functor, inner);
  });
  return true;
}

/// Thrust's pointers and iterators, whose operators never touch the memory from the host.
bool callDevicePointer(const ModelCall &model, const ir::Type *wrapper) {
  const std::int64_t size = model.interpreter.type(wrapper->element)->size;
  const bool isOffset = model.count() == 2 && isInteger(model.typeOf(1));
  if (model.name.empty() && model.count() == 2)
    return model.each([&](State &state) {
      state.store(model.get(state, 0), pointerSize, model.pointer(state, 1));
      return Value();
    });
  if (isOffset && (model.name == "operator+" || model.name == "operator[]"))
    return model.each([&](State &state) {
      return model.pointer(state, 0).plus(model.scalar(state, 1).number * size);
    });
  return model.count() == 1 && llvm::is_contained({"get", "operator*", "operator&"}, model.name) &&
         model.each([&](State &state) { return model.pointer(state, 0); });
}

} // namespace

Value ModelCall::get(const State &state, std::size_t position) const {
  return interpreter.get(state, call.arguments[position].value);
}

const ir::Type *ModelCall::typeOf(std::size_t position) const {
  if (position >= count())
    return interpreter.type({});
  const ir::Argument &argument = call.arguments[position];
  if (position == 0 && call.owner)
    return interpreter.type(interpreter.type(argument.ownType)->element);
  const ir::Type *passed = interpreter.type(argument.type);
  return argument.byReference ? interpreter.type(passed->element) : passed;
}

Value ModelCall::scalar(State &state, std::size_t position) const {
  const Value passed = get(state, position);
  const bool isLoaded =
      call.arguments[position].byReference && typeOf(position)->kind != TypeKind::Array;
  return isLoaded ? interpreter.load(state, passed, typeOf(position)) : passed;
}

Value ModelCall::pointer(State &state, std::size_t position) const {
  const ir::Type *wrapper = typeOf(position);
  if (wrapper->kind < TypeKind::Record)
    return scalar(state, position);
  Value wrapped = interpreter.load(state, get(state, position), &rawPointer);
  if (wrapper->element)
    wrapped.view = interpreter.type(wrapper->element);
  return wrapped;
}

void ModelCall::give(State &state, const Value &value) const {
  if (call.into != 0)
    state.store(interpreter.get(state, call.into), pointerSize, value);
  state.returned = value;
}

bool ModelCall::each(llvm::function_ref<Value(State &)> effect) const {
  for (State &state : states)
    give(state, effect(state));
  return true;
}

void swapBytes(State &state, const Value &first, const Value &second, std::int64_t size) {
  const Value spare = Value::at(state.world().createdNow());
  state.create(spare.object);
  state.copy(spare, first, size);
  state.copy(first, second, size);
  state.copy(second, spare, size);
  state.remove(spare.object);
}

bool callStandardType(Interpreter &interpreter, States &states, const ir::Call &call) {
  const llvm::StringRef qualified = call.name.text();
  auto [scope, name] =
      qualified.contains("::") ? qualified.rsplit("::") : std::pair(llvm::StringRef(), qualified);
  if (call.owner && scope.rsplit("::").second == name)
    name = "";
  const ModelCall model{interpreter, states, call, name};
  // Thrust's containers and references copy to and from the device, and wait for it.
  if (qualified.starts_with("thrust::") &&
      !llvm::is_contained({"data", "get", "size", "begin", "end", "raw_pointer_cast"}, name))
    for (State &state : states)
      state.streams.finishAll();
  if (!call.owner) {
    if ((name == "min" || name == "max") && (scope == "std" || scope.empty()))
      return callExtreme(model);
    if (qualified == "thrust::raw_pointer_cast" || qualified == "thrust::device_pointer_cast")
      return model.each([&](State &state) { return model.pointer(state, 0); });
    if (qualified == "std::make_shared")
      return makeShared(model);
    if (qualified == "std::swap")
      return callSwap(model);
  }
  if (scope == "std::function")
    return callFunction(model);
  const ir::Type *owner = interpreter.type(call.owner);
  const ir::Type *self = owner->kind > TypeKind::Record ? owner : model.typeOf(0);
  if (self->kind == TypeKind::Vector && call.owner)
    return callVector(model, self);
  if (self->kind == TypeKind::SmartPointer)
    return callSmartPointer(model, self);
  return self->kind == TypeKind::DevicePointer && callDevicePointer(model, self);
}

void destroyElements(Interpreter &interpreter, States &states, ir::Register first,
                     const ir::Type *element, llvm::function_ref<Polynomial(State &)> count) {
  constexpr std::int64_t most = 16;
  if (element->kind < TypeKind::Array ||
      (element->kind == TypeKind::Record && !element->destructor))
    return;
  const auto lengthOf = [&](State &state) {
    const std::int64_t length = count(state).constant().value_or(-1);
    return length <= most ? length : -1;
  };
  forEachGroup(states, lengthOf, [&](std::int64_t length, States &group) {
    for (State &state : group)
      if (length < 0)
        state.forget(interpreter.get(state, first), Reach::Pointees, interpreter.world().lost());
    for (std::int64_t index = 0; index < length; ++index) {
      const auto address = [&](State &state) {
        return interpreter.get(state, first).plus(index * element->size);
      };
      interpreter.destroy(group, interpreter.hold(group, address), element);
    }
  });
}

void destroyStandardType(Interpreter &interpreter, States &states, ir::Register address,
                         const ir::Type *type) {
  const ir::Type *element = interpreter.type(type->element);
  if (type->kind == TypeKind::Vector)
    destroyVector(interpreter, states, address, type);
  else if (type->kind == TypeKind::SmartPointer)
    destroySmartPointer(interpreter, states, address, type);
  else if (type->kind == TypeKind::Array)
    destroyElements(interpreter, states, address, element, [&](State &) {
      return Polynomial(type->size).dividedExactlyBy(element->size);
    });
}

} // namespace cutidy::analysis
