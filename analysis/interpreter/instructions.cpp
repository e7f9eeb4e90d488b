// Interpreter: what each instruction does to one path.

#include "analysis/interpreter/arithmetic.h"
#include "analysis/interpreter/interpreter.h"

namespace cutidy::analysis {

using contracts::Space;
using ir::Op;
using ir::TypeKind;

namespace {

Range boundsOf(const ir::Type *type) {
  if (type->kind == TypeKind::Bool)
    return {0, 1};
  return type->kind == TypeKind::Unsigned ? Range::atLeast(0) : Range();
}

/// Past it, a window's limits would not fit.
constexpr std::int64_t largestWindow = std::numeric_limits<std::int32_t>::max();

} // namespace

Value Interpreter::unknownValue(const ir::Type *type, Definition definition, std::int64_t part) {
  if (type->kind == TypeKind::Float || type->kind == TypeKind::Void)
    return {};
  const Polynomial number = world_.symbols().fresh(definition, world_.now(), part, boundsOf(type));
  return type->kind == TypeKind::Pointer ? Value::at(world_.target(number, {})) : Value::of(number);
}

Value Interpreter::load(State &state, const Value &address, const ir::Type *type) {
  if (type->kind == TypeKind::Float) {
    const Value value = address.number.isConstant() ? state.load(address, type->size) : Value();
    return value.number.isConstant() ? value : Value();
  }
  if (type->kind != TypeKind::Pointer) {
    Value value = state.load(address, type->size);
    if (const Symbol symbol = value.number.symbol();
        symbol != 0 && value.object == 0 && type->kind != TypeKind::Signed)
      if (SymbolInfo &info = world_.symbols()[symbol]; info.definition == Definition::Content)
        info.bounds = boundsOf(type);
    return value;
  }
  Value pointer = state.loadPointer(address);
  if (const ir::Type *pointee = program_.elementOf(type);
      isTyped(pointee) && pointer.originIf(Origin::Kind::AddressOf) == nullptr)
    pointer.view = pointee;
  if (address.field && pointer.object != 0 && state.spaceOf(pointer) == Space::Unknown)
    ledger_.recordUnknownRead(address.field);
  return pointer;
}

void Interpreter::store(State &state, const Value &address, const ir::Type *type,
                        const Value &value) {
  if (address.field && type->kind == TypeKind::Pointer) {
    const ir::Function &function = *active_->routine->function;
    const bool namesField =
        instruction().op == Op::Store &&
        findNamedPlace(function, &instruction() - function.code.data(), instruction().a) != nullptr;
    ledger_.recordStore(address.field, value, state, !namesField || active_->frame->depth == 0);
  }
  if (device_ != nullptr && value.object != 0 && state.spaceOf(address) != Space::Stack)
    device_->keepPointer();
  state.store(address, type->size, value);
}

void Interpreter::distrust(const Value &address) {
  if (address.field && address.view != nullptr) {
    const TypeKind kind = program_.innermost(address.view)->kind;
    if (kind == TypeKind::Pointer || kind == TypeKind::SmartPointer)
      ledger_.recordUnknownStore(address.field);
  }
}

void Interpreter::declare(State &state, std::size_t local, const Value &length) const {
  const ir::Local &declared = active_->routine->function->locals[local];
  const ir::Type *whole = type(declared.type);
  Object &object = state.create(active_->firstLocal + local);
  object.kind = Object::Kind::Local;
  object.space = Space::Stack;
  object.name = declared.name;
  object.site = {declared.span, active_->frame};
  object.element = program_.innermost(whole);
  const std::int64_t elementSize = program_.elementOf(whole)->size;
  if (whole->size > 0)
    object.extent = {.number = whole->size, .measure = Measure::Mixed};
  else if (elementSize > 0)
    object.extent = {.number = length.number * elementSize, .measure = Measure::Mixed};
}

Value Interpreter::member(const State &state) const {
  const ir::Instruction &member = instruction();
  Value address = get(state, member.a);
  if (address.object == 0)
    return {.origin = address.originIf(Origin::Kind::Stranded)};
  address = address.plus(member.number);
  if (address.originIf(Origin::Kind::AddressOf) != nullptr)
    address.origin = nullptr;
  address.view = member.name ? type(member.type) : nullptr;
  if (!member.name)
    return address;
  address.field = member.name;
  const Range bytes = Range{0, address.view->size} + Range::exactly(address.number.constantTerm());
  // A last member of one element is C's way to write an array of any length.
  if (address.view->kind == TypeKind::Array && address.number.isConstant() && bytes.low >= 0 &&
      bytes.high < largestWindow && address.view->size > program_.elementOf(address.view)->size)
    address.window = {static_cast<std::int32_t>(bytes.low), static_cast<std::int32_t>(bytes.high)};
  return address;
}

Value Interpreter::element(const State &state) {
  const ir::Instruction &indexing = instruction();
  Value address = get(state, indexing.a);
  const Value index = get(state, indexing.b);
  if (index.number != 0 && address.originIf(Origin::Kind::AddressOf) != nullptr)
    address.origin = nullptr;
  if (address.object == 0)
    return index.number == 0 ? address : Value{.origin = address.originIf(Origin::Kind::Stranded)};
  const ir::Type *element = type(indexing.type);
  const Polynomial bytes = index.number * indexing.number;
  address = address.plus(
      indexing.number != 0 && bytes.isKnown() && index.object == 0 ? bytes : world_.lost());
  if (isTyped(element) && address.originIf(Origin::Kind::AddressOf) == nullptr)
    address.view = element;
  const bool isBytes = index.measure == Measure::Pitch ||
                       (index.measure == Measure::Sized && index.origin->type == element);
  if (isBytes && indexing.number > 1 && index.number != 0)
    address.origin =
        world_.keep(Origin{Origin::Kind::ScaledBytes, site(), &indexing, element, index.number});
  return address;
}

Value Interpreter::convert(State &state) const {
  const ir::Instruction &conversion = instruction();
  const ir::Type *to = type(conversion.type);
  Value value = get(state, conversion.a);
  if (type(conversion.name)->kind == TypeKind::Float && value.number != 0) {
    Value converted = convertInteger(state, {}, to);
    if (value.number.isConstant())
      converted.origin =
          world_.keep(Origin{Origin::Kind::FromFloat, site(), &conversion, type(conversion.name)});
    return converted;
  }
  if (to->kind != TypeKind::Pointer) {
    const Value converted = convertInteger(state, value, to);
    if (converted.object != value.object && to->kind != TypeKind::Bool)
      state.escape(value);
    return converted;
  }
  const ir::Type *pointee = program_.elementOf(to);
  const Object *object = state.find(value.object);
  if (object == nullptr || !isTyped(pointee))
    return value;
  // What `malloc` returns has no type until it is cast.
  if (object->kind == Object::Kind::Allocation && object->element == nullptr && value.number == 0 &&
      object->written == 0)
    state.edit(value.object).element = program_.innermost(pointee);
  if (value.originIf(Origin::Kind::AddressOf) == nullptr)
    value.view = pointee;
  return value;
}

Value Interpreter::literal() {
  const ir::Instruction &string = instruction();
  const ir::Type *character = program_.innermost(type(string.type));
  const ObjectId id = world_.fixed(&string, [&](Object &object) {
    object.kind = Object::Kind::Literal;
    object.space = Space::Static;
    object.name = string.text;
    object.site = {string.span};
    object.element = character;
    object.extent = {.number = string.number, .measure = Measure::Mixed};
  });
  return Value::at(id, character);
}

Value Interpreter::allocateOnHeap(State &state) {
  const ir::Instruction &allocation = instruction();
  const ir::Type *element = type(allocation.type);
  const Polynomial count = allocation.b != 0 ? get(state, allocation.b).number : 1;
  const ObjectId id = world_.createdNow();
  Object &object = state.create(id);
  object.kind = Object::Kind::Allocation;
  object.space = Space::Heap;
  object.family = allocation.b != 0 ? "new[]" : "new";
  object.site = site();
  object.element = program_.innermost(element);
  if (element->size > 0)
    object.extent = {.number = count * element->size, .measure = Measure::Mixed};
  return Value::at(id, element);
}

/// Gives messages a name for an unknown number.
void Interpreter::nameAfterPlace(const State &state, const Value &address, const Value &value) {
  if (value.object != 0 || value.number.terms().size() != 1)
    return;
  const Object *object = state.find(address.object);
  const bool isVariable =
      object != nullptr && object->extent.number == type(instruction().type)->size;
  world_.symbols().name(
      value.number, instruction().name || !isVariable ? instruction().name : object->name, true);
}

Value Interpreter::arithmetic(State &state) {
  const ir::Instruction &current = instruction();
  const Value left = get(state, current.a);
  const Value right = get(state, current.b);
  Value result = calculate(state, current.op, left, right, type(current.type));
  if (result.object == 0 && left.object != right.object) {
    state.escape(left);
    state.escape(right);
  }
  if (const Polynomial whole = unwrapped(current.op, left, right);
      whole.isConstant() && result.number.isConstant() && whole != result.number)
    result.wrapped =
        world_.keep(Origin{Origin::Kind::Wrapped, site(), &current, type(current.type), whole});
  else if (current.op == Op::Add || current.op == Op::Multiply)
    result.wrapped = left.wrapped != nullptr ? left.wrapped : right.wrapped;
  return result;
}

Value Interpreter::evaluate(State &state) {
  const ir::Instruction &current = instruction();
  switch (current.op) {
  case Op::Constant:
    return {.number = current.number, .isLiteral = true};
  case Op::SizeOf:
    return {.number = current.number,
            .measure = Measure::Sized,
            .origin =
                world_.keep(Origin{Origin::Kind::SizeOf, site(), &current, type(current.type)})};
  case Op::Move:
    return get(state, current.a);
  case Op::Local:
    return Value::at(active_->firstLocal + current.number,
                     type(active_->routine->function->locals[current.number].type));
  case Op::Function:
    return Value::at(world_.fixed(current.name.identity(), [&](Object &object) {
      object.kind = Object::Kind::Function;
      object.callee = program_.pointedTo(current.name, unit());
    }));
  case Op::String:
    return literal();
  case Op::Member:
    return member(state);
  case Op::Index:
    return element(state);
  case Op::AddressOf: {
    Value address = get(state, current.a);
    address.view = type(current.type);
    if (address.origin == nullptr || address.originIf(Origin::Kind::AddressOf) != nullptr)
      address.origin = world_.keep(Origin{Origin::Kind::AddressOf, site(), &current, address.view});
    return address;
  }
  case Op::Convert:
    return convert(state);
  case Op::Load: {
    const Value address = get(state, current.a);
    if (current.span.file)
      accessFromHost(state, address, false, current.text);
    Value value = load(state, address, type(current.type));
    value.isLiteral = false;
    nameAfterPlace(state, address, value);
    return value;
  }
  case Op::New:
    return allocateOnHeap(state);
  case Op::Equal:
  case Op::Less:
    return compare(state, current.op, get(state, current.a), get(state, current.b),
                   type(current.type));
  case Op::Not:
    return Value::of(negation(state, state.truthOf(get(state, current.a))));
  case Op::Unknown:
    if (device_ != nullptr && current.text)
      return Value::of(device_->threadVariable(current.text));
    return unknownValue(type(current.type), Definition::Lost);
  default:
    return arithmetic(state);
  }
}

void Interpreter::execute(State &state) {
  const ir::Instruction &current = instruction();
  if (current.result != 0) {
    set(state, current.result, evaluate(state));
    return;
  }
  const Value address = get(state, current.a);
  const ir::Type *affected = type(current.type);
  const Polynomial bytes = affected->size > 0 ? affected->size : Polynomial::unknown();
  switch (current.op) {
  case Op::Declare:
    declare(state, current.number, address);
    break;
  case Op::End:
    endLocal(state, active_->firstLocal + current.number);
    break;
  case Op::Store:
    if (current.span.file)
      accessFromHost(state, address, true, current.text);
    nameAfterPlace(state, address, get(state, current.b));
    store(state, address, affected, get(state, current.b));
    break;
  case Op::Copy:
    if (current.span.file) {
      accessFromHost(state, get(state, current.b), false, current.name);
      accessFromHost(state, address, true, current.text);
    }
    state.copy(address, get(state, current.b), bytes);
    break;
  case Op::Clear:
    if (const Object *object = state.find(address.object))
      state.fill(address, current.type ? bytes : object->extent.number, Background::zero());
    break;
  case Op::Forget:
    if (device_ != nullptr)
      device_->giveUp();
    distrust(address);
    state.forget(address, Reach::Object, world_.lost());
    break;
  case Op::SetClass:
    state.store(address, pointerSize, Value::at(world_.fixed(affected, [&](Object &table) {
                  table.kind = Object::Kind::Function;
                  table.dynamicType = current.type ? affected : nullptr;
                })));
    break;
  default:
    release(state, {.pointer = address,
                    .family = current.number != 0 ? "new[]" : "new",
                    .callee = current.number != 0 ? "delete[]" : "delete",
                    .text = current.text});
  }
}

void Interpreter::execute(States &states) {
  const ir::Instruction &current = instruction();
  if (current.op == Op::Call) {
    executeCall(states);
  } else if (current.op == Op::Global) {
    touchGlobal(states);
  } else if (current.op == Op::Destroy) {
    destroy(states, current.a, type(current.type), current.number != 0);
  } else {
    for (State &state : states)
      execute(state);
  }
}

} // namespace cutidy::analysis
