// The model of smart pointers. The first word is the pointer, followed by a `unique_ptr`'s deleter
// or a pointer to a `shared_ptr`'s control block. A control block holds the number of owners, the
// owned pointer and the deleter.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"

namespace cutidy::analysis {

using ir::TypeKind;

namespace {

constexpr std::int64_t second = pointerSize;
constexpr std::int64_t third = 2 * pointerSize;

bool isShared(const ir::Type *owner) {
  return !owner->deleter;
}

Value word(State &state, const Value &address, std::int64_t offset) {
  Value place = address.plus(offset);
  place.field = {};
  return state.loadPointer(place);
}

/// Whether the deleter just uses `delete`. A smart pointer that was given none has a null one.
bool isDefaultDeleter(const ir::Type *deleter) {
  return deleter == nullptr || deleter->spelling.text().starts_with("std::default_delete");
}

/// Stands in for a deleter that has no body to run. What any but the default one does is unknown.
void modelDeleter(Machine &machine, States &group, ir::Register owned, const ir::Type *element,
                  const ir::Type *deleter) {
  const bool isArray = deleter != nullptr && deleter->spelling.text().ends_with("[]>");
  if (!isArray && element != nullptr)
    machine.calls.destroy(group, owned, element, true);
  for (State &state : group) {
    if (isDefaultDeleter(deleter) && (element == nullptr || !element->hasOwnDelete))
      machine.lifetimes.release(state, {.pointer = machine.get(state, owned),
                                        .family = isArray ? "new[]" : "new",
                                        .callee = "the default deleter"});
    else
      state.forget(machine.get(state, owned), Reach::Object,
                   machine.world().lost(Reason::Container));
  }
  machine.endStep(group);
}

/// Runs a smart pointer's deleter on `owned`.
void runDeleter(Machine &machine, States &states, ir::Register owned, const ir::Type *element,
                const ir::Type *deleter, ir::Register deleterAddress, bool callsOnNull = false) {
  // After `main`, running the deleter is itself the fault, so the pointer must be known to be set.
  const auto isSet = [&](State &state) {
    const Value pointer = machine.get(state, owned);
    if (callsOnNull && pointer.isNull())
      return true;
    return pointer.object != 0 &&
           (!machine.cuda.forbidden || state.facts.truth(state.truthOf(pointer)) == true);
  };
  forEachGroup(states, isSet, [&](bool set, States &group) {
    if (!set)
      return;
    if (deleter != nullptr && deleter->kind == TypeKind::Callable) {
      callStored(machine, group, deleterAddress, {.arguments = {{.value = owned}}});
      return;
    }
    if (deleter != nullptr && (deleter->callOperator || deleter->kind == TypeKind::Pointer)) {
      const ir::Register callable = machine.hold(group, [&](State &state) {
        const Value address = machine.get(state, deleterAddress);
        return deleter->callOperator ? address : state.loadPointer(address);
      });
      machine.calls.callValue(group, callable, deleter, {.arguments = {{.value = owned}}});
      return;
    }
    modelDeleter(machine, group, owned, element, deleter);
  });
}

void dropShare(Machine &machine, States &states, ir::Register block) {
  const auto lastOwnerOf = [&](State &state) -> ObjectId {
    const Value address = machine.get(state, block);
    if (state.find(address.object) == nullptr)
      return 0;
    const Polynomial owners = state.load(address, pointerSize).number - 1;
    state.store(address, pointerSize, Value::of(owners));
    if (!owners.isConstant())
      state.forget(address, Reach::Pointees, machine.world().lost(Reason::Container));
    return owners == 0 ? address.object : 0;
  };
  forEachGroup(states, lastOwnerOf, [&](ObjectId id, States &group) {
    if (id == 0)
      return;
    const ir::Type *element = group.front().find(id)->element;
    const ir::Type *deleter = group.front().find(id)->dynamicType;
    const auto owned =
        machine.hold(group, [&](State &state) { return word(state, Value::at(id), second); });
    const auto stored = machine.hold(group, [&](State &) { return Value::at(id).plus(third); });
    // `shared_ptr<void> guard(nullptr, cleanUp)` is a way to run code at the end of a scope.
    runDeleter(machine, group, owned, element, deleter, stored, !isDefaultDeleter(deleter));
  });
}

Value makeControlBlock(State &state, const Value &owned, const ir::Type *element,
                       const ir::Type *deleter) {
  const Value block = Value::at(state.world().createdNow(1));
  Object &object = state.create(block.object);
  object.kind = Object::Kind::Elements;
  object.space = contracts::Space::Heap;
  object.element = element;
  object.dynamicType = deleter;
  state.store(block, pointerSize, Value::of(1));
  state.store(block.plus(second), pointerSize, owned);
  return block;
}

class SmartPointerCall {
public:
  SmartPointerCall(const ModelCall &model, const ir::Type *type)
      : model_(model), machine_(model.machine), type_(type),
        element_(machine_.type(type->element)) {}

  [[nodiscard]] bool run() const {
    const llvm::StringRef name = model_.name;
    if (!model_.call.owner)
      return compareWithNull();
    if (name.empty() || name == "reset" || name == "operator=")
      return replace();
    if (name == "get" || name == "operator->" || name == "operator*")
      return model_.each([&](State &state) { return pointer(state); });
    if (name == "operator[]")
      return model_.each([&](State &state) {
        return pointer(state).plus(model_.scalar(state, 1).number * element_->size);
      });
    if (name == "operator bool")
      return model_.each([&](State &state) {
        return Value::of(1 - negation(state, state.truthOf(pointer(state))));
      });
    return name == "release" && model_.each([&](State &state) {
      const Value owned = pointer(state);
      state.store(model_.get(state, 0), pointerSize, Value::of(0));
      return owned;
    });
  }

private:
  Value pointer(State &state) const {
    Value owned = machine_.memory.load(state, model_.get(state, 0), &rawPointer);
    owned.view = element_;
    return owned;
  }

  [[nodiscard]] bool compareWithNull() const {
    if ((model_.name != "operator==" && model_.name != "operator!=") ||
        model_.typeOf(1)->kind != TypeKind::Pointer)
      return false;
    return model_.each([&](State &state) {
      const Polynomial isNull = negation(state, state.truthOf(pointer(state)));
      return Value::of(model_.name == "operator==" ? isNull : 1 - isNull);
    });
  }

  void storeDeleter(State &state, const Value &place) const {
    const ir::Type *given = model_.typeOf(2);
    if (given->kind == TypeKind::Callable)
      state.escapeCells(model_.get(state, 2));
    if (given->kind == TypeKind::Record || given->kind == TypeKind::Callable)
      state.copy(place, model_.get(state, 2), given->size);
    else
      state.store(place, pointerSize,
                  given->kind == TypeKind::Function ? model_.get(state, 2)
                                                    : model_.scalar(state, 2));
  }

  void takeOver(State &state, const Value &self) const {
    const Value other = model_.get(state, 1);
    const bool moves = !model_.call.arguments[1].readOnly;
    const Value block = word(state, other, second);
    machine_.memory.store(state, self, &rawPointer,
                          model_.pointer(state, model_.count() > 2 ? 2 : 1));
    if (!isShared(type_)) {
      if (type_->size > second)
        state.copy(self.plus(second), other.plus(second), type_->size - second);
      state.store(other, pointerSize, Value::of(0));
      return;
    }
    state.store(self.plus(second), pointerSize, block);
    if (moves)
      state.fill(other, type_->size, Background::zero());
    else if (block.object != 0)
      state.store(block, pointerSize, Value::of(state.load(block, pointerSize).number + 1));
  }

  void adopt(State &state, const Value &self) const {
    const Value owned = model_.count() > 1 ? model_.scalar(state, 1) : Value::of(0);
    const bool hasDeleter = model_.count() > 2;
    machine_.memory.store(state, self, &rawPointer, owned);
    if (!isShared(type_)) {
      if (hasDeleter && type_->size > second)
        storeDeleter(state, self.plus(second));
      return;
    }
    const ir::Type *deleter =
        model_.typeOf(2)->kind == TypeKind::Function ? &rawPointer : model_.typeOf(2);
    const Value block =
        owned.isNull() && !hasDeleter
            ? owned
            : makeControlBlock(state, owned, owned.view != nullptr ? owned.view : element_,
                               hasDeleter ? deleter : nullptr);
    if (hasDeleter)
      storeDeleter(state, block.plus(third));
    state.store(self.plus(second), pointerSize, block);
  }

  [[nodiscard]] bool replace() const {
    const ir::Type *source = model_.typeOf(1);
    const bool fromOwner = source->kind == TypeKind::SmartPointer;
    if (model_.count() > 1 &&
        (fromOwner ? isShared(source) != isShared(type_) : source->kind != TypeKind::Pointer))
      return false;
    // The old pointer is released last, since the new one may come from it:
    // `p = std::move(p->next)`.
    const ir::Register old = machine_.hold(model_.states, [&](State &state) {
      const Value spare = Value::at(machine_.world().createdNow(2));
      state.create(spare.object).contents = Contents(Background::zero());
      if (!model_.name.empty())
        state.copy(spare, model_.get(state, 0), type_->size);
      if (fromOwner)
        takeOver(state, model_.get(state, 0));
      else
        adopt(state, model_.get(state, 0));
      return spare;
    });
    machine_.endStep(model_.states);
    destroySmartPointer(machine_, model_.states, old, type_);
    return model_.each([&](State &state) {
      state.remove(machine_.get(state, old).object);
      return model_.get(state, 0);
    });
  }

  const ModelCall &model_;
  Machine &machine_;
  const ir::Type *type_;
  const ir::Type *element_;
};

} // namespace

bool callSmartPointer(const ModelCall &model) {
  return SmartPointerCall(model, model.self()).run();
}

bool makeShared(const ModelCall &model) {
  Machine &machine = model.machine;
  const ir::Type *element = machine.type(machine.type(machine.instruction().type)->element);
  const Routine *body = machine.program().routine(model.call.constructor, machine.unit());
  // A class that is made from nothing may have no constructor, and still a destructor that matters.
  if (body == nullptr && (model.call.constructor || model.count() != 0 || !element->destructor))
    return false;
  const ir::Register made = machine.hold(model.states, [&](State &state) {
    const Value owned = Value::at(machine.world().createdNow(), element);
    Object &object = state.create(owned.object);
    object.kind = Object::Kind::Allocation;
    object.space = contracts::Space::Heap;
    object.family = "new";
    object.site = machine.site();
    object.element = element;
    object.contents = Contents(Background::unknown(machine.world().lost(Reason::Container)));
    const Value result = machine.get(state, model.call.into);
    state.store(result, pointerSize, owned);
    state.store(result.plus(second), pointerSize, makeControlBlock(state, owned, element, nullptr));
    return owned;
  });
  if (body == nullptr)
    return true;
  ir::Call construction{.arguments = model.call.arguments};
  construction.arguments.insert(construction.arguments.begin(), {.value = made});
  machine.calls.call(model.states, construction, {body});
  return true;
}

void destroySmartPointer(Machine &machine, States &states, ir::Register address,
                         const ir::Type *owner) {
  const auto part = [&](std::int64_t offset) {
    return machine.hold(
        states, [&](State &state) { return word(state, machine.get(state, address), offset); });
  };
  if (isShared(owner)) {
    dropShare(machine, states, part(second));
    return;
  }
  const ir::Register owned = part(0);
  const ir::Register deleter =
      machine.hold(states, [&](State &state) { return machine.get(state, address).plus(second); });
  runDeleter(machine, states, owned, machine.type(owner->element), machine.type(owner->deleter),
             deleter);
}

} // namespace cutidy::analysis
