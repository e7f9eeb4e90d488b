// The model of vectors and strings. The first word points to the elements, and the second is their
// number.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"
#include "analysis/models/text.h"

namespace cutidy::analysis {

using contracts::Space;
using ir::TypeKind;

namespace {

bool isString(const ir::Type *type) {
  return type->spelling.text().starts_with("std::basic_string");
}

const ir::Type countType{.kind = TypeKind::Unsigned, .size = pointerSize};

/// One vector on one path.
class Vector {
public:
  Vector(Machine &machine, State &state, Value address, const ir::Type *type)
      : machine_(machine), world_(machine.world()), state_(state), address_(std::move(address)),
        type_(type), element_(machine.type(type->element)) {
    address_.field = address_.owner = {};
  }

  Value count() {
    const Value size = machine_.memory.load(state_, address_.plus(pointerSize), &countType);
    return Value::of(size.number);
  }

  /// A pointer to the elements. If the vector's construction was not seen, their memory space and
  /// size are filled in on the first call.
  Value data() {
    Value elements = state_.loadPointer(address_);
    const Object *object = state_.find(elements.object);
    if (object != nullptr && object->kind == Object::Kind::Unknown && object->exact) {
      const Polynomial size = count().number;
      describe(state_.edit(elements.object), size);
    }
    elements.view = element_;
    return elements;
  }

  Value at(const Polynomial &index) {
    const Value elements = data();
    if (elements.object == 0)
      return {};
    const Polynomial offset = index * element_->size;
    return elements.plus(offset.isKnown() && element_->size > 0 ? offset
                                                                : world_.lost(Reason::Container));
  }

  /// Allocates new storage for `size` elements, and returns a pointer to it.
  Value make(const Polynomial &size, Background background) {
    const Value elements = Value::at(world_.createdNow(), element_);
    Object &object = state_.create(elements.object);
    describe(object, size);
    object.site = machine_.site();
    object.contents = Contents(std::move(background));
    state_.store(address_, pointerSize, elements);
    state_.store(address_.plus(pointerSize), pointerSize, Value::of(size));
    return elements;
  }

  void makeCopy(const Value &source, const Polynomial &size) {
    const Value elements = make(size, Background::unknown(world_.lost(Reason::Container)));
    // Elements that own memory are deep-copied, so copying their bytes would create false aliases.
    if (element_->isCopiedAsBytes())
      state_.copy(elements, source, size * element_->size);
    else
      state_.forget(source.asArray(), Reach::Pointees, world_.lost(Reason::Container));
    state_.edit(elements.object).written = world_.now();
  }

  /// Lets the string that has just been made compare as the text at `source` does.
  void adoptText(const Value &source) {
    if (const std::optional<Background> text = textBackground(state_, source);
        text && isString(type_))
      state_.edit(data().object).contents = Contents(*text);
  }

  void resize(const Polynomial &size) {
    if (isString(type_) && state_.find(address_.object) != nullptr)
      state_.forgetPointees(address_.object, {.offset = address_.number, .size = pointerSize},
                            world_.lost(Reason::Container));
    if (data().object == 0)
      make(0, Background::unknown(world_.lost(Reason::Container)));
    Object &object = state_.edit(data().object);
    // After `reserve` the extent stays unknown, since the capacity may exceed the size.
    if (object.extent.number.isKnown()) {
      describe(object, size);
      object.site = machine_.site();
    }
    state_.store(address_.plus(pointerSize), pointerSize, Value::of(size));
  }

  void reserve() {
    resize(count().number);
    state_.edit(data().object).forgetExtent(world_.here(Reason::Container));
  }

  void disown() { state_.fill(address_, type_->size, Background::zero()); }

private:
  void describe(Object &object, const Polynomial &size) const {
    object.kind = Object::Kind::Elements;
    if (object.space == Space::Unknown) {
      object.space = type_->storage;
      object.evidence =
          type_->storage != Space::Unknown ? Evidence() : world_.here(Reason::Container);
    }
    object.element = world_.program().innermost(element_);
    if (element_->size > 0)
      object.extent = {.number = (size + (isString(type_) ? 1 : 0)) * element_->size,
                       .measure = Measure::Mixed};
    for (const Symbol symbol : size.symbols())
      world_.symbols()[symbol].sizesMemory = true;
  }

  Machine &machine_;
  World &world_;
  State &state_;
  Value address_;
  const ir::Type *type_;
  const ir::Type *element_;
};

class VectorCall {
public:
  VectorCall(const ModelCall &model, const ir::Type *type)
      : model_(model), machine_(model.machine), type_(type),
        element_(machine_.type(type->element)) {}

  bool run() {
    const llvm::StringRef name = model_.name;
    if (name.empty() || name == "operator=" || name == "assign")
      return assign();
    if (name == "push_back" || name == "emplace_back")
      return append();
    if (name == "resize" || name == "clear" || name == "pop_back")
      return resize();
    if (name == "reserve")
      return model_.each([&](State &state) {
        self(state).reserve();
        return Value();
      });
    if (name == "swap")
      return model_.each([&](State &state) {
        swapBytes(state, model_.get(state, 0), model_.get(state, 1), type_->size);
        return Value();
      });
    return query();
  }

private:
  Vector self(State &state) const { return {machine_, state, model_.get(state, 0), type_}; }

  [[nodiscard]] bool query() const {
    const auto isOneOf = [&](std::initializer_list<llvm::StringRef> names) {
      return llvm::is_contained(names, model_.name);
    };
    if (isOneOf({"data", "c_str", "begin", "cbegin", "front"}))
      return model_.each([&](State &state) { return self(state).data(); });
    if (isOneOf({"end", "cend", "back"}))
      return model_.each([&](State &state) {
        Vector vector = self(state);
        const Polynomial size = vector.count().number;
        return size == 0 ? vector.data() : vector.at(size - (model_.name == "back" ? 1 : 0));
      });
    if (isOneOf({"operator[]", "at"}))
      return model_.each(
          [&](State &state) { return self(state).at(model_.scalar(state, 1).number); });
    if (isOneOf({"compare"}) && model_.count() == 2)
      return model_.each([&](State &state) {
        return Value::of(textAt(state, self(state).data()) -
                         textAt(state, model_.pointer(state, 1)));
      });
    if (isOneOf({"size", "length"}))
      return model_.each([&](State &state) { return self(state).count(); });
    return model_.name == "empty" && model_.each([&](State &state) {
      return Value::of(negation(state, self(state).count().number));
    });
  }

  /// Constructs or assigns from a range, as in `v.assign(first, last)`.
  void assignRange(State &state) const {
    const Value first = model_.pointer(state, 1);
    // Thrust fills a device vector with one `cudaMemcpy`, unless it has to convert the elements.
    const bool isDeviceSafe = model_.typeOf(1)->kind == TypeKind::DevicePointer ||
                              (type_->storage == Space::Device && first.view == element_);
    if (!isDeviceSafe)
      machine_.memory.accessFromHost(state, first, false, model_.call.arguments[1].text,
                                     model_.call.name);
    Polynomial size = machine_.world().lost(Reason::Container, 1);
    if (isInteger(model_.typeOf(2)))
      size = model_.scalar(state, 2).number;
    else if (const Value last = model_.count() > 2 ? model_.pointer(state, 2) : Value();
             first.object != 0 && last.object == first.object)
      if (const Polynomial exact =
              (last.number - first.number)
                  .dividedExactlyBy(machine_.program().elementOf(model_.typeOf(1))->size);
          exact.isKnown())
        size = exact;
    self(state).makeCopy(first.view == element_ ? first : Value(), size);
    if (model_.typeOf(2)->kind == TypeKind::Unknown || model_.typeOf(2)->kind == TypeKind::Record)
      self(state).adoptText(first);
  }

  void assignVector(State &state) const {
    Vector other(machine_, state, model_.get(state, 1), model_.typeOf(1));
    const Value elements = other.data();
    const Value size = other.count();
    if (model_.call.arguments[1].readOnly || model_.typeOf(1) != type_) {
      self(state).makeCopy(
          machine_.type(model_.typeOf(1)->element) == element_ ? elements : Value(), size.number);
      self(state).adoptText(elements);
      return;
    }
    other.disown();
    state.store(model_.get(state, 0), pointerSize, elements);
    state.store(model_.get(state, 0).plus(pointerSize), pointerSize, size);
  }

  void assignOne(State &state) const {
    const ir::Type *first = model_.typeOf(1);
    const Background unknown = Background::unknown(machine_.world().lost(Reason::Container));
    if (model_.count() == 1) {
      self(state).make(0, unknown);
    } else if (isInteger(first)) {
      const bool hasValue = model_.typeOf(2) == element_;
      const bool isZero =
          element_->kind <= TypeKind::Pointer && (!hasValue || model_.scalar(state, 2).isNull());
      const Value elements =
          self(state).make(model_.scalar(state, 1).number, isZero ? Background::zero() : unknown);
      state.edit(elements.object).written = hasValue && !isZero ? machine_.world().now() : 0;
    } else if (first->kind == TypeKind::Vector) {
      assignVector(state);
    } else if (first->fields.size() == 2) {
      const Value list = model_.get(state, 1);
      self(state).makeCopy(state.loadPointer(list),
                           state.load(list.plus(pointerSize), pointerSize).number);
    } else {
      assignRange(state);
    }
  }

  [[nodiscard]] bool assign() const {
    const ir::Type *first = model_.typeOf(1);
    const bool isKnownForm =
        model_.count() == 1 || (isInteger(first) && model_.name != "operator=") ||
        (first->kind == TypeKind::Vector && model_.count() == 2) ||
        first->spelling.text().starts_with("std::initializer_list") ||
        first->kind == TypeKind::Pointer || first->kind == TypeKind::Iterator ||
        first->kind == TypeKind::DevicePointer;
    return isKnownForm && model_.each([&](State &state) {
      assignOne(state);
      return model_.get(state, 0);
    });
  }

  [[nodiscard]] bool resize() const {
    if (model_.name != "resize")
      destroyRemoved();
    return model_.each([&](State &state) {
      Vector vector = self(state);
      Polynomial size = model_.name == "pop_back" ? vector.count().number - 1 : 0;
      if (model_.name == "resize")
        size = model_.scalar(state, 1).number;
      // `clear` gets new storage, so that the old elements do not reappear when the vector grows.
      if (model_.name == "clear")
        vector.make(0, Background::unknown(machine_.world().lost(Reason::Container)));
      else
        vector.resize(size);
      if (model_.name == "resize" && model_.count() > 2)
        state.forget(vector.data(), Reach::Object, machine_.world().lost(Reason::Container));
      return Value();
    });
  }

  void destroyRemoved() const {
    const bool isLast = model_.name == "pop_back";
    const ir::Register first = machine_.hold(model_.states, [&](State &state) {
      return self(state).at(isLast ? self(state).count().number - 1 : 0);
    });
    destroyElements(machine_, model_.states, first, element_,
                    [&](State &state) { return isLast ? 1 : self(state).count().number; });
  }

  [[nodiscard]] bool append() const {
    const ir::Register place = machine_.hold(model_.states, [&](State &state) {
      Vector vector = self(state);
      const Polynomial size = vector.count().number;
      vector.resize(size + 1);
      return vector.at(size);
    });
    ir::Call construction{.kind = ir::CallKind::Library, .arguments = model_.call.arguments};
    construction.arguments.front() = {.value = place, .type = type_->element};
    const Routine *body = machine_.program().routine(model_.call.constructor, machine_.unit());
    const bool isCopied = model_.count() == 2 &&
                          (model_.typeOf(1) == element_ || element_->kind <= TypeKind::Pointer);
    if (body != nullptr || !isCopied) {
      machine_.calls.call(model_.states, construction, {body});
      return model_.each([&](State &state) { return machine_.get(state, place); });
    }
    return model_.each([&](State &state) {
      const Value target = machine_.get(state, place);
      if (element_->kind <= TypeKind::Pointer) {
        state.store(target, element_->size, model_.scalar(state, 1));
        return target;
      }
      state.copy(target, model_.get(state, 1), element_->size);
      // A library type that owns memory is moved from, or else copied deeply.
      const bool owns = model_.call.constructor || element_->destructor ||
                        llvm::is_contained({TypeKind::Vector, TypeKind::Map, TypeKind::Callable,
                                            TypeKind::SmartPointer},
                                           element_->kind);
      if (owns && model_.call.arguments[1].isMoved)
        state.fill(model_.get(state, 1), element_->size, Background::zero());
      else if (owns)
        state.forget(target, Reach::Element, machine_.world().lost(Reason::Container));
      return target;
    });
  }

  const ModelCall &model_;
  Machine &machine_;
  const ir::Type *type_;
  const ir::Type *element_;
};

} // namespace

bool callVector(const ModelCall &model) {
  if (model.call.owner)
    return VectorCall(model, model.self()).run();
  if ((model.name != "operator==" && model.name != "operator!=") || !isString(model.self()))
    return false;
  return model.each([&](State &state) {
    const auto text = [&](std::size_t position) {
      return textAt(state, model.pointer(state, position));
    };
    const Polynomial same = negation(state, text(0) - text(1));
    return Value::of(model.name == "operator==" ? same : 1 - same);
  });
}

void destroyVector(Machine &machine, States &states, ir::Register address, const ir::Type *vector) {
  const auto self = [&](State &state) {
    return Vector(machine, state, machine.get(state, address), vector);
  };
  const ir::Register first = machine.hold(
      states, [&](State &state) { return state.load(machine.get(state, address), pointerSize); });
  destroyElements(machine, states, first, machine.type(vector->element),
                  [&](State &state) { return self(state).count().number; });
  for (State &state : states) {
    const Value elements = machine.get(state, first);
    if (!state.has(elements.object) || state.find(elements.object)->kind != Object::Kind::Elements)
      continue;
    // Freeing a `thrust::device_vector` synchronises with the device.
    if (vector->storage == Space::Device)
      state.streams.finishAll();
    machine.lifetimes.reportRace(state, elements, Race::Kind::ScopeEnd, {});
    if (const Object *owner = state.find(machine.get(state, address).object))
      state.noteDrops(*state.find(elements.object),
                      {Drop::Kind::ScopeEnd, machine.site(), owner->name});
    Object &object = state.edit(elements.object);
    object.released = object.exact && (!object.escaped || vector->storage == Space::Device);
    object.releaseSite = machine.site();
    if (object.released)
      state.streams.noteGone(elements.object, machine.site());
    if (!object.escaped)
      object.contents = Contents();
  }
  machine.endStep(states);
}

} // namespace cutidy::analysis
