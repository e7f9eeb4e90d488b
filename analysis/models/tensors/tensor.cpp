#include "analysis/models/tensors/tensor.h"

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"

namespace cutidy::analysis {

using contracts::Space;
using ir::TypeKind;
using Property = Tensor::Property;

namespace {

const ir::Type numberType{.kind = TypeKind::Signed, .size = pointerSize};

// The sizes are an array in the description, with room before it for an index that counts back
// from an unknown rank.
constexpr std::int64_t sizesOffset = 512;
constexpr std::int64_t stridesOffset = 1024;

Range boundsOf(Property property) {
  switch (property) {
  case Property::Device:
    return Range::atLeast(contracts::onCpu);
  case Property::Rank:
    return {0, Tensor::mostAxes};
  case Property::Type:
  case Property::Count:
    return Range::atLeast(0);
  default:
    return {0, 1};
  }
}

void markAsDescription(Object &object) {
  object.isDescription = true;
  object.space = Space::Heap;
  object.evidence = {};
}

std::int64_t handleSize(const ir::Type *type) {
  return std::min(type->size, pointerSize);
}

bool isHeld(const State &state, ObjectId description) {
  return llvm::any_of(state.objects(), [&](const auto &entry) {
    return llvm::any_of(entry.second->contents.cells(),
                        [&](const Cell &cell) { return cell.value.object == description; });
  });
}

} // namespace

const ir::Type *withoutOptional(const Program &program, const ir::Type *type) {
  return type->spelling.text().starts_with("std::optional<") ? program.type(type->argument) : type;
}

const ir::Type *referentOf(const Program &program, const Meaning &value) {
  return value.type->kind == TypeKind::Pointer ? program.elementOf(value.type) : value.type;
}

std::optional<Tensor> Tensor::in(Machine &machine, State &state, const Meaning &value) {
  const ir::Type *type = withoutOptional(machine.program(), referentOf(machine.program(), value));
  if (!type->isTensorHandle())
    return std::nullopt;
  World &world = state.world();
  machine.usesTensors = true;
  const Value held = state.load(value.value, handleSize(type));
  ObjectId id = held.object;
  if (state.find(id) == nullptr) {
    const bool isSymbol = id == 0 && held.number.symbol() != 0 && !held.undefined;
    id = world.target(isSymbol ? held.number : world.lost(Reason::Unsupported, 4), {});
  }
  if (Object *shared = world.unchanged(id); shared != nullptr && !shared->isDescription) {
    markAsDescription(*shared);
    if (state.has(id))
      markAsDescription(state.edit(id));
  }
  return Tensor(machine, state, id);
}

std::vector<Tensor> Tensor::allIn(Machine &machine, State &state, const Meaning &value) {
  if (const std::optional<Tensor> own = in(machine, state, value))
    return {*own};
  std::vector<Tensor> all;
  // In a list such as `{x, y}`, the copy of a parameter's handle is a symbol and not a pointer.
  constexpr std::int64_t mostListed = 16;
  llvm::SmallVector<Meaning> copies;
  state.visitReachable(value.value, [&](ObjectId id, const Object &object) {
    if (object.isDescription) {
      all.push_back(Tensor(machine, state, id));
    } else if (object.element != nullptr && object.element->kind == TypeKind::Tensor) {
      const std::int64_t end =
          std::min(object.extent.number.constant().value_or(0), mostListed * pointerSize);
      for (std::int64_t offset = 0; offset < end; offset += pointerSize)
        copies.push_back({Value::at(id).plus(offset), object.element});
    }
  });
  for (const Meaning &copy : copies)
    if (const Value handle = state.load(copy.value, pointerSize);
        handle.object == 0 && !handle.undefined)
      all.push_back(*in(machine, state, copy)); // NOLINT(*-optional-access)
  return all;
}

Tensor Tensor::make(Machine &machine, State &state) {
  World &world = state.world();
  machine.usesTensors = true;
  const ObjectId id = world.createdNow(1);
  Object &object = state.create(id);
  markAsDescription(object);
  object.kind = Object::Kind::Elements;
  object.site = machine.site();
  object.contents = Contents(Background::unknown(world.lost(Reason::NoContract, id)));
  return {machine, state, id};
}

Polynomial Tensor::load(const Polynomial &offset, Range bounds) const {
  const Polynomial number = state_->load(description().plus(offset), pointerSize).number;
  if (SymbolInfo &info = state_->world().symbols()[number.symbol()];
      info.definition == Definition::Content && !info.describesTensor) {
    info.bounds = bounds;
    info.describesTensor = true;
  }
  return number;
}

Polynomial Tensor::formula(Property property) const {
  return load(offsetOf(property), boundsOf(property));
}

Polynomial Tensor::get(Property property) const {
  return state_->facts.resolve(read(property).number);
}

Value Tensor::read(Property property) const {
  switch (property) {
  case Property::Data:
    return state_->loadPointer(description());
  case Property::Self:
    return description();
  case Property::OnGpu:
    return compare(*state_, ir::Op::Less, Value::of(contracts::onCpu),
                   Value::of(formula(Property::Device)), &numberType);
  case Property::ElementSize: {
    const auto *type = contracts::elementTypeWithCode(get(Property::Type).constant().value_or(-1));
    return {.number = type != nullptr ? type->size : Polynomial::unknown(),
            .measure = Measure::Mixed};
  }
  case Property::Sizes:
    return description().plus(sizesOffset);
  case Property::Strides:
    state_->world().layoutOf(formula(Property::Dense).symbol()).isExamined = true;
    // The strides are not worked out, so they must not pass for numbers that a caller is free in.
    state_->fill(description().plus(stridesOffset), mostAxes * pointerSize,
                 Background::unknown(state_->world().lost(Reason::NoContract, id_)));
    return description().plus(stridesOffset);
  case Property::Dense:
    // `w.t().is_contiguous()` asks about the strides of `w`.
    if (const std::optional<Symbol> base =
            state_->world().layoutOf(formula(property).symbol()).base;
        base.value_or(0) != 0 &&
        machine_->type(machine_->instruction().type)->kind == ir::TypeKind::Bool)
      state_->world().layoutOf(*base).isExamined = true;
    break;
  default:
    break;
  }
  // With the rank known, the count is tied to the sizes.
  if (const std::optional<std::int64_t> rank =
          property == Property::Count ? get(Property::Rank).constant() : std::nullopt;
      rank && state_->find(id_)->contents.find(offsetOf(property), pointerSize) == nullptr) {
    Polynomial product = 1;
    for (std::int64_t axis = 0; axis < *rank; ++axis)
      product = product * size(axis);
    if (product.isKnown())
      return Value::of(product);
  }
  return Value::of(formula(property));
}

void Tensor::set(Property property, const Polynomial &value) const {
  state_->store(description().plus(offsetOf(property)), pointerSize,
                Value::of(value.isKnown()
                              ? value
                              : state_->world().lost(state_->world().here(Reason::NoContract),
                                                     offsetOf(property) + 1, boundsOf(property))));
}

Polynomial Tensor::size(const Polynomial &axis) const {
  const Polynomial index = state_->facts.range(axis).high < 0 ? get(Property::Rank) + axis : axis;
  return load(index * pointerSize + sizesOffset, Range::atLeast(0));
}

void Tensor::setSize(std::int64_t axis, const Polynomial &size) const {
  state_->store(description().plus(sizesOffset + axis * pointerSize), pointerSize, Value::of(size));
}

void Tensor::copyShape(const Tensor &other) const {
  set(Property::Count, other.get(Property::Count));
  set(Property::Rank, other.formula(Property::Rank));
  state_->copy(description().plus(sizesOffset), other.description().plus(sizesOffset),
               mostAxes * pointerSize);
}

void Tensor::forgetShape() const {
  set(Property::Count, Polynomial::unknown());
  set(Property::Rank, Polynomial::unknown());
  state_->fill(description().plus(sizesOffset), mostAxes * pointerSize,
               Background::unknown(state_->world().lost(Reason::NoContract, -id_)));
}

/// Says where the tensor's memory is, as far as this path knows.
void Tensor::place(Object &memory) const {
  const Polynomial device = formula(Property::Device);
  const std::optional<bool> isOnGpu = state_->facts.truth(get(Property::OnGpu));
  const std::optional<bool> isPinned = state_->facts.truth(get(Property::Pinned));
  memory.device = device;
  if (std::exchange(memory.isPlacedOnSomePaths, false))
    memory.space = Space::Unknown;
  if (memory.space != Space::Unknown || memory.probed)
    return;
  if (isOnGpu == true)
    memory.space = Space::Device;
  else if (isOnGpu && isPinned)
    memory.space = *isPinned ? Space::Pinned : Space::Heap;
  memory.evidence =
      memory.space != Space::Unknown
          ? Evidence()
          : state_->world().symbols().evidenceOf(isOnGpu ? formula(Property::Pinned) : device);
}

Object &Tensor::allocate() const {
  World &world = state_->world();
  const Value pointer = Value::at(world.createdNow(2));
  set(Property::Borrowed, 0);
  state_->store(description(), pointerSize, pointer);
  Object &memory = state_->create(pointer.object);
  memory.kind = Object::Kind::Elements;
  memory.site = machine_->site();
  memory.written = world.now();
  memory.escaped = state_->find(id_)->escaped;
  memory.contents = Contents(Background::unknown(world.lost(Reason::DeviceData, pointer.object)));
  place(memory);
  return memory;
}

void Tensor::borrow(const Value &memory) const {
  set(Property::Borrowed, 1);
  state_->store(description(), pointerSize, memory);
  // The framework may write the memory.
  if (memory.object != 0)
    state_->edit(memory.object).written = state_->world().now();
}

Value Tensor::expose(const ir::Type *element, ir::Name name) const {
  Value pointer = read(Property::Data);
  if (state_->find(pointer.object) == nullptr || get(Property::Borrowed) == 1)
    return pointer;
  const Polynomial size = isTyped(element) ? element->size : get(Property::ElementSize);
  const Polynomial count = get(Property::Count);
  const auto *type = contracts::elementTypeWithCode(get(Property::Type).constant().value_or(-1));
  const TensorMemory known{.name = name, .type = type, .dense = formula(Property::Dense)};
  if (const ir::Type *builtIn = machine_->type(ir::Name(type != nullptr ? type->spelling : ""));
      !isTyped(element) && isTyped(builtIn))
    element = builtIn;
  Object &memory = state_->edit(pointer.object);
  place(memory);
  memory.tensor = state_->world().keep(known);
  memory.element = pointer.view = isTyped(element) ? element : nullptr;
  if (size.isKnown())
    memory.extent = {.number = count * size, .measure = Measure::Mixed};
  return pointer;
}

void Tensor::share() const {
  const Cell *data = state_->find(id_)->contents.find(0, pointerSize);
  const Value pointer = data != nullptr ? data->value : read(Property::Data);
  if (const Object *memory = state_->find(pointer.object); memory != nullptr && memory->released)
    machine_->send(StaleUse{memory, machine_->instruction().text, ir::Name("a tensor"), pointer},
                   *state_);
  else if (state_->has(pointer.object))
    state_->forget(pointer.asArray(), Reach::Object,
                   state_->world().lost(Reason::DeviceData, pointer.object));
}

void Tensor::storeIn(const Value &address, const ir::Type *type) const {
  const ir::Type *handle = withoutOptional(machine_->program(), type);
  state_->store(address, handleSize(handle), description());
  if (handle != type)
    state_->store(address.plus(handle->size), 1, Value::of(1));
}

void findDanglingTensors(Machine &machine, const States &states) {
  for (const State &state : states) {
    for (const Object &description :
         llvm::make_pointee_range(llvm::make_second_range(state.objects()))) {
      const Cell *data = description.contents.find(0, pointerSize);
      const Cell *borrowed = description.contents.find(offsetOf(Property::Borrowed), pointerSize);
      if (!description.isDescription || data == nullptr || data->value.object == 0 ||
          borrowed == nullptr || borrowed->value.number != 1)
        continue;
      // A variable whose scope has ended is not found at all.
      if (const Object *memory = state.find(data->value.object);
          memory == nullptr || memory->released)
        machine.send(TensorMisuse{.kind = TensorMisuse::Kind::Outlives,
                                  .memory = {.pointer = data->value, .object = memory},
                                  .made = description.site},
                     state);
    }
  }
  machine.endStep(states);
}

void destroyTensor(Machine &machine, States &states, ir::Register address, const ir::Type *type) {
  for (State &state : states) {
    const Value handle = machine.get(state, address);
    const Cell *held = state.find(handle.object)->contents.find(handle.number, handleSize(type));
    if (held == nullptr || held->weak || !state.has(held->value.object))
      continue;
    const ObjectId description = held->value.object;
    const Cell *data = state.find(description)->contents.find(0, pointerSize);
    const ObjectId id = data != nullptr ? data->value.object : 0;
    const Object *memory = state.find(id);
    state.store(handle, handleSize(type), Value::of(0));
    // Only memory that the program has a pointer to is worth releasing.
    if (memory == nullptr || memory->tensor == nullptr || memory->kind != Object::Kind::Elements ||
        memory->escaped || state.find(description)->escaped || isHeld(state, description))
      continue;
    Object &released = state.edit(id);
    released.released = true;
    released.releaseSite = machine.site();
  }
}

} // namespace cutidy::analysis
