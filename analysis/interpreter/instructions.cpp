#include "analysis/interpreter/instructions.h"

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/globals.h"
#include "analysis/interpreter/skipped_calls.h"
#include "analysis/interpreter/virtual_calls.h"
#include "analysis/machine/arithmetic.h"

namespace cutidy::analysis {

using contracts::Space;
using ir::Op;
using ir::TypeKind;

namespace {

/// The largest offset that fits in a `Window`.
constexpr std::int64_t largestWindow = std::numeric_limits<std::int32_t>::max();

/// Why an `Op::Unknown` or `Op::Forget` instruction loses knowledge.
Reason reasonFor(const ir::Instruction &gap) {
  return static_cast<ir::Gap>(gap.number) == ir::Gap::ParseError ? Reason::ParseError
                                                                 : Reason::Unsupported;
}

/// The result of `p + i` or `&p->field` where `p` points to no known object. It keeps the reason
/// why `p` is unknown.
Value offsetFromUnknown(Machine &machine, const Value &pointer) {
  const bool isLost = pointer.number.isKnown() && machine.world().symbols().isLost(pointer.number);
  return {.number = isLost ? machine.world().lostWith(pointer.number, Reason::Arithmetic, 1)
                           : Polynomial::unknown(),
          .origin = pointer.originIf(Origin::Kind::Stranded)};
}

/// Whether the class has another member of the same class type, as with `m.host` and `m.device`.
bool hasTwin(const Machine &machine, const ir::Instruction &member) {
  return machine.type(member.type)->kind == TypeKind::Record &&
         std::ranges::count(machine.type(classOf(member.name))->fields, member.type,
                            &ir::Field::type) > 1;
}

Value member(Machine &machine, const State &state) {
  const ir::Instruction &member = machine.instruction();
  Value address = machine.get(state, member.a);
  if (address.object == 0)
    return offsetFromUnknown(machine, address);
  address = address.plus(member.number);
  if (address.originIf(Origin::Kind::AddressOf) != nullptr)
    address.origin = nullptr;
  const ir::Name owner = ownerAt(address);
  address.view = member.name ? machine.type(member.type) : nullptr;
  if (!member.name)
    return address;
  address.owner = owner;
  address.field = member.name;
  if (address.twin == Twin::None && hasTwin(machine, member))
    address.twin = Twin::Owner;
  else if (address.twin != Twin::None && address.view->kind == TypeKind::Record)
    address.twin = Twin::Outer;
  const Range bytes = Range{0, address.view->size} + Range::exactly(address.number.constantTerm());
  // Accesses through an array member stay inside it, except for `T data[1]`, which is C's idiom for
  // an array of any length.
  if (address.view->kind == TypeKind::Array && address.number.isConstant() && bytes.low >= 0 &&
      bytes.high < largestWindow &&
      address.view->size > machine.program().elementOf(address.view)->size)
    address.window = {static_cast<std::int32_t>(bytes.low), static_cast<std::int32_t>(bytes.high)};
  return address;
}

Value element(Machine &machine, const State &state) {
  const ir::Instruction &indexing = machine.instruction();
  Value address = machine.get(state, indexing.a);
  const Value index = machine.get(state, indexing.b);
  if (index.number != 0 && address.originIf(Origin::Kind::AddressOf) != nullptr)
    address.origin = nullptr;
  if (address.object == 0)
    return index.number == 0 ? address : offsetFromUnknown(machine, address);
  const ir::Type *element = machine.type(indexing.type);
  const Polynomial bytes = index.number * indexing.number;
  address = address.plus(indexing.number != 0 && bytes.isKnown() && index.object == 0
                             ? bytes
                             : machine.world().lost(Reason::Arithmetic));
  if (isTyped(element) && address.originIf(Origin::Kind::AddressOf) == nullptr)
    address.view = element;
  const bool isBytes = index.measure == Measure::Pitch ||
                       (index.measure == Measure::Sized && index.origin->type == element);
  if (isBytes && indexing.number > 1 && index.number != 0)
    address.origin = machine.world().keep(
        Origin{Origin::Kind::ScaledBytes, machine.site(), &indexing, element, index.number});
  return address;
}

/// Polynomials stand for whole numbers, which agree with the program's only while nothing wraps
/// around. So a witness must keep each result within its type, unless it is unsigned and sure
/// to wrap.
void expectToFit(Machine &machine, State &state, const Value &value, const ir::Type *type) {
  if (machine.device != nullptr || value.object != 0 || value.number.terms().empty() ||
      machine.world().symbols().isLost(value.number))
    return;
  const Range fitting = representableBy(type);
  const Range own = machine.world().symbols()[value.number.symbol()].representable;
  const bool wrapsOnPurpose =
      type->kind == TypeKind::Unsigned && state.facts.range(value.number).meet(fitting).isEmpty();
  if (fitting.meet(own) != own && !wrapsOnPurpose)
    state.expect({value.number, fitting});
}

Value convert(Machine &machine, State &state) {
  const ir::Instruction &conversion = machine.instruction();
  const ir::Type *to = machine.type(conversion.type);
  Value value = machine.get(state, conversion.a);
  if (machine.type(conversion.name)->kind == TypeKind::Float && value.number != 0) {
    Value converted = convertInteger(state, {}, to);
    if (value.number.isConstant())
      converted.origin = machine.world().keep(Origin{Origin::Kind::FromFloat, machine.site(),
                                                     &conversion, machine.type(conversion.name)});
    return converted;
  }
  if (to->kind != TypeKind::Pointer) {
    const Value converted = convertInteger(state, value, to);
    if (converted.object != value.object && to->kind != TypeKind::Bool)
      state.escape(value);
    expectToFit(machine, state, converted, to);
    return converted;
  }
  const ir::Type *pointee = machine.program().elementOf(to);
  const Object *object = state.find(value.object);
  if (object == nullptr || !isTyped(pointee))
    return value;
  // What `malloc` returns has no type until it is cast.
  if (object->kind == Object::Kind::Allocation && object->element == nullptr && value.number == 0 &&
      object->written == 0)
    state.edit(value.object).element = machine.program().innermost(pointee);
  else if (object->isResource() && pointee != object->element && pointee != object->reusedAs)
    state.edit(value.object).reusedAs = pointee;
  if (value.originIf(Origin::Kind::AddressOf) == nullptr)
    value.view = pointee;
  return value;
}

Value literal(Machine &machine) {
  const ir::Instruction &string = machine.instruction();
  const ir::Type *character = machine.program().innermost(machine.type(string.type));
  const ObjectId id = machine.world().fixed(&string, [&](Object &object) {
    object.kind = Object::Kind::Literal;
    object.space = Space::Static;
    object.name = string.text;
    object.site = {string.span};
    object.element = character;
    object.extent = {.number = string.number, .measure = Measure::Mixed};
  });
  return Value::at(id, character);
}

Value allocateOnHeap(Machine &machine, State &state) {
  const ir::Instruction &allocation = machine.instruction();
  const ir::Type *element = machine.type(allocation.type);
  const Polynomial count = allocation.b != 0 ? machine.get(state, allocation.b).number : 1;
  state.expectSize(count);
  const ObjectId id = machine.world().createdNow();
  Object &object = state.create(id);
  object.kind = Object::Kind::Allocation;
  object.space = Space::Heap;
  object.family = allocation.b != 0 ? "new[]" : "new";
  object.site = machine.site();
  object.element = machine.program().innermost(element);
  if (element->size > 0)
    object.extent = {.number = count * element->size, .measure = Measure::Mixed};
  return Value::at(id, element);
}

/// Names an unknown number after the variable or field that holds it, for use in messages.
void nameAfterPlace(Machine &machine, const State &state, const Value &address,
                    const Value &value) {
  if (value.object != 0 || value.number.terms().size() != 1)
    return;
  const Object *object = state.find(address.object);
  const bool isVariable =
      object != nullptr && object->extent.number == machine.type(machine.instruction().type)->size;
  machine.world().symbols().name(
      value.number,
      machine.instruction().name || !isVariable ? machine.instruction().name : object->name, true,
      object != nullptr && object->variable != nullptr ? 0 : machine.active->frame->start);
}

Value arithmetic(Machine &machine, State &state) {
  const ir::Instruction &current = machine.instruction();
  const Value left = machine.get(state, current.a);
  const Value right = machine.get(state, current.b);
  Value result = calculate(state, current.op, left, right, machine.type(current.type));
  if (result.object == 0 && left.object != right.object) {
    state.escape(left);
    state.escape(right);
  }
  if (const Polynomial whole = unwrapped(current.op, left, right);
      whole.isConstant() && result.number.isConstant() && whole != result.number)
    result.wrapped = machine.world().keep(
        Origin{Origin::Kind::Wrapped, machine.site(), &current, machine.type(current.type), whole});
  else if (current.op == Op::Add || current.op == Op::Multiply)
    result.wrapped = left.wrapped != nullptr ? left.wrapped : right.wrapped;
  if (const bool isLeftSized = left.measure == Measure::Sized;
      current.op == Op::Add && result.measure == Measure::Mixed &&
      (isLeftSized ? right : left).measure == Measure::Plain &&
      (isLeftSized || right.measure == Measure::Sized))
    result.origin = machine.world().keep(Origin{Origin::Kind::PartlyScaled, machine.site(),
                                                &current, (isLeftSized ? left : right).origin->type,
                                                (isLeftSized ? right : left).number});
  if (current.op == Op::Multiply && left.measure == Measure::Sized &&
      right.measure == Measure::Sized && left.origin->type == right.origin->type)
    result.origin = machine.world().keep(
        Origin{Origin::Kind::ScaledTwice,
               (left.origin->site.frame == machine.active->frame ? right : left).origin->site,
               &current, left.origin->type});
  if (current.op == Op::Divide && result.measure == Measure::Plain &&
      result.number * right.number != left.number)
    result.origin = machine.world().keep(Origin{Origin::Kind::Quotient, machine.site(), &current,
                                                nullptr, left.number - (right.number - 1)});
  expectToFit(machine, state, result, machine.type(current.type));
  return result;
}

Value functionAddress(Machine &machine) {
  const ir::Name key = machine.instruction().name;
  const Callee callee = machine.program().pointedTo(key, machine.unit());
  // Two files can each have a `static` function of one name.
  const bool isOwn = callee.body != nullptr && callee.body->function->internal;
  return Value::at(machine.world().fixed(isOwn ? callee.body : key.identity(), [&](Object &object) {
    object.kind = Object::Kind::Function;
    object.callee = callee;
  }));
}

void endFrame(Machine &machine, State &state) {
  const Activation &active = *machine.active;
  llvm::SmallVector<ObjectId> alive;
  for (const ObjectId id : llvm::make_first_range(state.objects()))
    if (id >= active.firstLocal + active.routine->function->parameters &&
        id < active.firstLocal + active.body->locals.size())
      alive.push_back(id);
  for (const ObjectId id : llvm::reverse(alive))
    machine.lifetimes.endLocal(state, id);
}

Value evaluate(Machine &machine, State &state) {
  const ir::Instruction &current = machine.instruction();
  switch (current.op) {
  case Op::Constant:
    return {.number = current.number, .isLiteral = true};
  case Op::SizeOf:
    return {.number = current.number,
            .measure = Measure::Sized,
            .origin = machine.world().keep(Origin{Origin::Kind::SizeOf, machine.site(), &current,
                                                  machine.type(current.type)})};
  case Op::Move:
    return machine.get(state, current.a);
  case Op::Local:
    return Value::at(machine.active->firstLocal + current.number,
                     machine.type(machine.active->body->locals[current.number].type));
  case Op::Function:
    return functionAddress(machine);
  case Op::String:
    return literal(machine);
  case Op::Member:
    return member(machine, state);
  case Op::Index:
    return element(machine, state);
  case Op::AddressOf: {
    Value address = machine.get(state, current.a);
    address.view = machine.type(current.type);
    if (address.origin == nullptr || address.originIf(Origin::Kind::AddressOf) != nullptr)
      address.origin = machine.world().keep(
          Origin{Origin::Kind::AddressOf, machine.site(), &current, address.view});
    return address;
  }
  case Op::Convert:
    return convert(machine, state);
  case Op::Load: {
    const Value address = machine.get(state, current.a);
    if (current.span.file)
      machine.memory.accessFromHost(state, address, false, current.text);
    Value value = machine.memory.load(state, address, machine.type(current.type));
    value.isLiteral = false;
    nameAfterPlace(machine, state, address, value);
    return value;
  }
  case Op::New:
    return allocateOnHeap(machine, state);
  case Op::Equal:
  case Op::Less:
    return compare(state, current.op, machine.get(state, current.a), machine.get(state, current.b),
                   machine.type(current.type));
  case Op::Not:
    return Value::of(negation(state, state.truthOf(machine.get(state, current.a))));
  case Op::Unknown:
    if (machine.device != nullptr && current.text)
      return Value::of(machine.device->threadVariable(current.text));
    return machine.unknownValue(machine.type(current.type), Definition::Lost,
                                machine.world().here(reasonFor(current)));
  default:
    return arithmetic(machine, state);
  }
}

Value valueToStore(Machine &machine, const State &state, const ir::Type *type) {
  Value value = machine.get(state, machine.instruction().b);
  if (type->kind == TypeKind::Pointer && value.isLiteral && value.isNull())
    value.origin = machine.world().keep(Origin{Origin::Kind::Assigned, machine.site()});
  return value;
}

void copyObject(Machine &machine, State &state, const Value &to, const Value &from,
                const ir::Type *type) {
  state.copy(to, from, type->size > 0 ? type->size : Polynomial::unknown());
  machine.memory.noteCopy(state, to, type);
  // Whoever gets a copy of a member may release what it holds.
  if (from.field)
    machine.custodian.noteHandOver(state, from);
  const Object *copy = state.find(to.object);
  const Object *original = state.find(from.object);
  if (type->destructor && copy != nullptr && copy->kind == Object::Kind::Local &&
      copy->element == type && copy->extent.number == type->size && original != nullptr &&
      original->kind != Object::Kind::Local)
    state.edit(to.object).original = machine.world().keep(from);
}

void executeOn(Machine &machine, State &state) {
  const ir::Instruction &current = machine.instruction();
  if (current.result != 0) {
    machine.set(state, current.result, evaluate(machine, state));
    return;
  }
  const Value address = machine.get(state, current.a);
  const ir::Type *affected = machine.type(current.type);
  const Polynomial bytes = affected->size > 0 ? affected->size : Polynomial::unknown();
  switch (current.op) {
  case Op::Declare:
    declare(machine, state, current.number, address);
    break;
  case Op::End:
    machine.lifetimes.endLocal(state, machine.active->firstLocal + current.number);
    break;
  case Op::EndFrame:
    endFrame(machine, state);
    break;
  case Op::Store:
    if (current.span.file)
      machine.memory.accessFromHost(state, address, true, current.text);
    nameAfterPlace(machine, state, address, machine.get(state, current.b));
    machine.memory.store(state, address, affected, valueToStore(machine, state, affected));
    break;
  case Op::Copy:
    if (current.span.file) {
      machine.memory.accessFromHost(state, machine.get(state, current.b), false, current.name);
      machine.memory.accessFromHost(state, address, true, current.text);
    }
    copyObject(machine, state, address, machine.get(state, current.b), affected);
    break;
  case Op::Clear:
    if (const Object *object = state.find(address.object))
      state.fill(address, current.type ? bytes : object->extent.number, Background::zero());
    break;
  case Op::Forget:
    if (machine.device != nullptr)
      machine.device->giveUp();
    machine.memory.distrust(address);
    if (!hidesItsPointers(machine.program(), address.view))
      machine.memory.distrustOwner(address);
    machine.custodian.noteHandOver(state, address);
    // A statement about a tensor that did not parse may be the one that selects its device.
    if (machine.usesTensors && reasonFor(current) == Reason::ParseError)
      state.device = machine.world().lost(Reason::ParseError, -3);
    state.forget(address, Reach::Object, machine.world().lost(reasonFor(current)));
    break;
  case Op::MayCall:
    skipUnparsedCall(machine, state);
    break;
  case Op::SetClass:
    setClass(machine, state, address, current.type ? affected : nullptr);
    break;
  default:
    machine.lifetimes.release(state, {.pointer = address,
                                      .family = current.number != 0 ? "new[]" : "new",
                                      .callee = current.number != 0 ? "delete[]" : "delete",
                                      .text = current.text});
  }
}

} // namespace

void declare(Machine &machine, State &state, std::size_t local, const Value &length) {
  const ir::Local &declared = machine.active->body->locals[local];
  const ir::Type *whole = machine.type(declared.type);
  Object &object = state.create(machine.active->firstLocal + local);
  object.kind = Object::Kind::Local;
  object.space = Space::Stack;
  object.name = declared.name;
  object.site = {declared.span, machine.active->frame};
  object.element = machine.program().innermost(whole);
  const std::int64_t elementSize = machine.program().elementOf(whole)->size;
  if (whole->size > 0)
    object.extent = {.number = whole->size, .measure = Measure::Mixed};
  else if (elementSize > 0)
    object.extent = {.number = length.number * elementSize, .measure = Measure::Mixed};
}

void execute(Machine &machine, States &states) {
  const ir::Instruction &current = machine.instruction();
  if (current.op == Op::Call) {
    executeCall(machine, states);
  } else if (current.op == Op::Global) {
    touchGlobal(machine, states);
  } else if (current.op == Op::Destroy) {
    machine.calls.destroy(states, current.a, machine.type(current.type), current.number != 0);
  } else {
    for (State &state : states)
      executeOn(machine, state);
  }
}

} // namespace cutidy::analysis
