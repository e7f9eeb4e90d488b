// The models of maps, and of the iterators of maps, lists and deques. A map's first word points to
// an object with a slot for every key. An iterator's first word points to its element.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"
#include "analysis/models/text.h"

namespace cutidy::analysis {

using ir::TypeKind;

namespace {

/// Leaves room for a value and its key, which an iterator shows as a pair.
constexpr std::int64_t slotSize = 1 << 12;

class MapCall {
public:
  explicit MapCall(const ModelCall &model)
      : model_(model), machine_(model.machine), value_(machine_.type(model.self()->element)) {}

  [[nodiscard]] bool run() const {
    const llvm::StringRef name = model_.name;
    if (!model_.call.owner || value_->size == 0 || value_->size > slotSize / 2)
      return false;
    if (name.empty())
      return construct();
    if (name == "operator[]" || name == "at")
      return model_.each([&](State &state) { return slot(state, keyOf(state, 1)); });
    if (name == "find")
      return model_.each([&](State &state) {
        const ir::Type *pair =
            machine_.program().elementOf(machine_.type(machine_.instruction().type));
        return slot(state, keyOf(state, 1))
            .plus(pair->fields.empty() ? 0 : -pair->fields.back().offset);
      });
    if (llvm::is_contained({"emplace", "try_emplace", "insert_or_assign"}, name))
      return model_.count() == 3 && value_->kind == TypeKind::Pointer && insert();
    return llvm::is_contained({"count", "contains", "size", "empty", "end", "cend"}, name) &&
           model_.each(
               [&](State &) { return Value::of(machine_.world().lost(Reason::Container)); });
  }

private:
  static Polynomial keyAt(State &state, const Value &address, const ir::Type *type) {
    if (type->kind == TypeKind::Array)
      return textAt(state, address);
    if (type->kind == TypeKind::Vector)
      return textAt(state, state.loadPointer(address));
    return isInteger(type) ? state.load(address, type->size).number : Polynomial::unknown();
  }

  Polynomial keyOf(State &state, std::size_t position) const {
    return keyAt(state, model_.get(state, position), model_.typeOf(position));
  }

  Value slot(State &state, const Polynomial &key) const {
    Value self = model_.get(state, 0);
    self.field = {};
    const Value slots = state.loadPointer(self);
    const Polynomial offset = state.facts.resolve(key) * slotSize;
    if (slots.object == 0)
      return {};
    return Value::at(slots.object, value_)
        .plus(offset.isKnown() ? offset : machine_.world().lost(Reason::Container) * slotSize);
  }

  /// The key is taken to be new, as it nearly always is.
  [[nodiscard]] bool insert() const {
    for (State &state : model_.states) {
      machine_.memory.store(state, slot(state, keyOf(state, 1)), value_, model_.scalar(state, 2));
      state.fill(machine_.get(state, model_.call.into),
                 machine_.type(machine_.instruction().type)->size,
                 Background::unknown(machine_.world().lost(Reason::Container, 1)));
    }
    return true;
  }

  [[nodiscard]] bool construct() const {
    const ir::Type *list = model_.typeOf(1);
    const bool isListed = list->spelling.text().starts_with("std::initializer_list");
    // Other values would need their copy constructors run.
    const bool isCopiedAsBytes = value_->kind == TypeKind::Callable || value_->isCopiedAsBytes();
    if (model_.count() > 1 && (!isListed || !isCopiedAsBytes))
      return false;
    return model_.each([&](State &state) {
      const Value slots = Value::at(machine_.world().createdNow());
      Object &object = state.create(slots.object);
      object.kind = Object::Kind::Elements;
      object.space = contracts::Space::Heap;
      object.site = machine_.site();
      object.contents = Contents(Background::unknown(machine_.world().lost(Reason::Container, 1)));
      state.store(model_.get(state, 0), pointerSize, slots);
      if (isListed)
        addListed(state);
      return Value();
    });
  }

  void addListed(State &state) const {
    constexpr std::int64_t mostPairs = 32;
    const Value list = model_.get(state, 1);
    const Value first = state.loadPointer(list);
    const std::int64_t count =
        state.load(list.plus(pointerSize), pointerSize).number.constant().value_or(0);
    const Object *pairs = state.find(first.object);
    const ir::Type *pair = pairs != nullptr ? pairs->element : nullptr;
    // The list's own copies are destroyed next, and must not take the map's with them.
    state.escape(first);
    if (pair == nullptr || pair->fields.size() != 2 || count > mostPairs)
      return;
    for (std::int64_t index = 0; index < count; ++index) {
      const Value item = first.plus(index * pair->size);
      const Polynomial key = keyAt(state, item, machine_.type(pair->fields.front().type));
      state.copy(slot(state, key), item.plus(pair->fields.back().offset), value_->size);
    }
  }

  const ModelCall &model_;
  Machine &machine_;
  const ir::Type *value_;
};

} // namespace

bool callMap(const ModelCall &model) {
  return MapCall(model).run();
}

void destroyMap(Machine &machine, States &states, ir::Register address, const ir::Type *map) {
  // The keys that are present are not tracked, so no value's destructor is run.
  for (State &state : states) {
    const Value slots = state.load(machine.get(state, address), pointerSize);
    if (machine.type(map->element)->kind != TypeKind::Pointer)
      state.escape(slots);
    else if (const Object *owner = state.find(machine.get(state, address).object))
      state.noteDrop(slots, {Drop::Kind::ScopeEnd, machine.site(), owner->name});
  }
}

bool callCursor(const ModelCall &model) {
  const llvm::StringRef name = model.name;
  const ir::Type *element = model.machine.type(model.self()->element);
  if (name == "operator*" || name == "operator->")
    return model.each([&](State &state) { return model.pointer(state, 0); });
  if (name == "operator==" || name == "operator!=")
    return model.count() == 2 && model.each([&](State &state) {
      const Polynomial same = compare(state, ir::Op::Equal, model.pointer(state, 0),
                                      model.pointer(state, 1), &rawPointer)
                                  .number;
      return Value::of(name == "operator==" ? same : 1 - same);
    });
  if (name.empty() && model.count() == 2 && model.typeOf(1)->kind == TypeKind::Cursor)
    return model.each([&](State &state) {
      state.store(model.get(state, 0), pointerSize, model.pointer(state, 1));
      return Value();
    });
  const bool isInMap = element->spelling.text().starts_with("std::pair<const");
  return name == "operator++" && !isInMap && element->size > 0 && model.each([&](State &state) {
    const Value before = model.pointer(state, 0);
    state.store(model.get(state, 0), pointerSize, before.plus(element->size));
    return model.count() == 2 ? before : model.get(state, 0);
  });
}

} // namespace cutidy::analysis
