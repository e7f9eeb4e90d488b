// The small models: `std::min`, `std::swap` and Thrust's pointers.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"

namespace cutidy::analysis {

using ir::TypeKind;

bool callExtreme(const ModelCall &model) {
  if (model.count() != 2 || model.typeOf(0)->kind > TypeKind::Float)
    return false;
  const Definition which = model.name == "min" ? Definition::Minimum : Definition::Maximum;
  return model.each([&](State &state) {
    for (const ir::Argument &argument : model.call.arguments)
      if (argument.byReference)
        model.machine.memory.accessFromHost(state, model.machine.get(state, argument.value), false,
                                            argument.text, model.call.name);
    // `min(int, size_t)` takes a negative number for a huge one, which a formula cannot say.
    const auto wraps = [&](std::size_t index) {
      return model.scalar(state, index).number.constant().value_or(0) < 0 &&
             (model.typeOf(0)->kind == TypeKind::Unsigned ||
              model.typeOf(1)->kind == TypeKind::Unsigned);
    };
    Value result = wraps(0) || wraps(1)
                       ? Value::of(state.world().lost(Reason::Arithmetic))
                       : extreme(state, which, model.scalar(state, 0), model.scalar(state, 1));
    if (!model.call.arguments.front().byReference)
      return result;
    const Value referent = Value::at(model.machine.world().createdNow());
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
      model.machine.memory.accessFromHost(state, place, true, argument.text, model.call.name);
    if (swapped->kind > TypeKind::Pointer) {
      for (const Value &place : places)
        model.machine.memory.distrustOwner(place);
      swapBytes(state, places[0], places[1], swapped->size);
      return Value();
    }
    const std::array values = {model.scalar(state, 0), model.scalar(state, 1)};
    model.machine.memory.store(state, places[0], swapped, values[1]);
    model.machine.memory.store(state, places[1], swapped, values[0]);
    return Value();
  });
}

/// Thrust's pointers and iterators, whose operators never touch the memory from the host.
bool callDevicePointer(const ModelCall &model) {
  const ir::Type *wrapper = model.self();
  const std::int64_t size = model.machine.type(wrapper->element)->size;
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

bool callPointerCast(const ModelCall &model) {
  return model.each([&](State &state) { return model.pointer(state, 0); });
}

} // namespace cutidy::analysis
