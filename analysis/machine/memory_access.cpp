#include "analysis/machine/memory_access.h"

#include "analysis/machine/arithmetic.h"
#include "analysis/machine/machine.h"

namespace cutidy::analysis {

using contracts::Space;
using ir::Op;
using ir::TypeKind;

namespace {

/// Whether nothing but its use says what kind of memory the object is.
bool isOpenToBelief(const Object &object) {
  return (object.kind == Object::Kind::Unknown || object.tensor != nullptr) &&
         object.space == Space::Unknown && object.family.empty() && !object.probed && object.exact;
}

/// Whether the current instruction loads a value that goes straight into `if (x)` or `x == 0`.
bool isOnlyTestedForZero(const Machine &machine) {
  const ir::Instruction &load = machine.instruction();
  if (load.op != Op::Load)
    return false;
  const llvm::ArrayRef<ir::Instruction> code = machine.active->routine->body().code;
  const llvm::ArrayRef<ir::Instruction> next = code.drop_front(&load - code.data() + 1);
  if (next.size() < 2)
    return false;
  if (next[0].op == Op::Convert)
    return next[0].a == load.result && machine.type(next[0].type)->kind == TypeKind::Bool;
  return next[0].op == Op::Constant && next[0].number == 0 && next[1].op == Op::Equal &&
         next[1].a == load.result && next[1].b == next[0].result;
}

} // namespace

Value MemoryAccess::load(State &state, const Value &address, const ir::Type *type) {
  if (type->kind == TypeKind::Float) {
    const Value value = address.number.isConstant() ? state.load(address, type->size) : Value();
    return value.number.isConstant() ? value : Value();
  }
  if (type->kind != TypeKind::Pointer) {
    Value value = state.load(address, type->size);
    if (value.isFloat && value.number != 0)
      return Value::of(machine_.world().lost(Reason::Arithmetic));
    if (SymbolInfo &info = machine_.world().symbols()[value.number.symbol()];
        value.object == 0 && info.definition == Definition::Content) {
      if (type->kind != TypeKind::Signed)
        info.bounds = boundsOf(type);
      if (info.representable == Range())
        info.representable = representableBy(type);
    }
    return value;
  }
  Value pointer = state.loadPointer(address);
  if (const ir::Type *pointee = machine_.program().elementOf(type);
      isTyped(pointee) && pointer.originIf(Origin::Kind::AddressOf) == nullptr)
    pointer.view = pointee;
  if (address.field && pointer.object != 0 && state.spaceOf(pointer) == Space::Unknown)
    machine_.ledger.recordUnknownRead({address.owner, address.field});
  return pointer;
}

void MemoryAccess::store(State &state, const Value &address, const ir::Type *type,
                         const Value &value) {
  if (address.field && type->kind == TypeKind::Pointer) {
    const ir::Body &body = *machine_.active->body;
    const bool namesField = machine_.instruction().op == Op::Store &&
                            ir::findNamedPlace(body, &machine_.instruction() - body.code.data(),
                                               machine_.instruction().a) != nullptr;
    machine_.ledger.recordStore(address, value, state,
                                !namesField || machine_.active->frame->depth == 0);
  }
  if (machine_.device != nullptr && value.object != 0 && state.spaceOf(address) != Space::Stack)
    machine_.device->keepPointer();
  if (machine_.device == nullptr && (type->size == pointerSize || value.object != 0))
    machine_.lifetimes.noteStore(state, address, value);
  if (machine_.device == nullptr && address.field && type->kind == TypeKind::Pointer &&
      value.isNull())
    machine_.custodian.noteClearing(state, address);
  if (machine_.device == nullptr && value.object != 0) {
    machine_.custodian.noteStore(state, address, value, machine_.site());
    // Stores through this pointer to a member will not be seen as stores to that member.
    if (state.spaceOf(address) != Space::Stack)
      distrustOwner(value);
  }
  Value stored = value;
  stored.isFloat = type->kind == TypeKind::Float;
  state.store(address, type->size, std::move(stored));
}

void MemoryAccess::distrust(const Value &address) {
  if (address.field && address.view != nullptr) {
    const TypeKind kind = machine_.program().innermost(address.view)->kind;
    if (kind == TypeKind::Pointer || kind == TypeKind::SmartPointer)
      machine_.ledger.recordUnknownStore({address.owner, address.field});
  }
}

void MemoryAccess::distrustOwner(const Value &address) {
  if (const ir::Name owner = ownerAt(address))
    machine_.ledger.recordUnknownStore({.field = owner});
}

void MemoryAccess::noteCopy(State &state, const Value &address, const ir::Type *type) {
  if (const ir::Name owner = ownerAt(address); owner && machine_.device == nullptr)
    machine_.ledger.recordObject(owner, address, type, state);
}

void MemoryAccess::accessFromHost(State &state, const Value &pointer, bool writes, ir::Name text,
                                  ir::Name callee) {
  if (machine_.device != nullptr) {
    using Kind = KernelAccess::Kind;
    const bool adds =
        machine_.instruction().op == ir::Op::Store && machine_.instruction().number != 0;
    const Kind written = adds ? Kind::Accumulate : Kind::Write;
    const Kind read = isOnlyTestedForZero(machine_) ? Kind::ZeroTest : Kind::Read;
    machine_.device->access(state, pointer, writes ? written : read,
                            machine_.type(machine_.instruction().op != ir::Op::Call
                                              ? machine_.instruction().type
                                              : ir::Name()));
    return;
  }
  const Object *object = state.find(pointer.object);
  const Space space = object != nullptr ? object->space : Space::Unknown;
  // A `__host__ __device__` function may use device memory and only ever run on the device.
  if (contracts::isDeviceOnly(space) && !machine_.isOnlyForHost)
    return;
  if (object != nullptr)
    machine_.ledger.recordSide(*object, /*isDevice=*/false);
  const bool isTensors = object != nullptr && object->tensor != nullptr;
  const bool wasOnDevice =
      object != nullptr && object->usedOnDevice > machine_.active->frame->start;
  if ((space != Space::Unknown ? !contracts::isPageable(space) : wasOnDevice) ||
      pointer.originIf(Origin::Kind::Stranded) != nullptr || (isTensors && object->released))
    machine_.send(HostAccess{pointer, object, writes, text, callee}, state);
  if (object != nullptr && object->isSizedInDoubt() && machine_.instruction().op != ir::Op::Call)
    machine_.send(
        Indexing{object, pointer.number + machine_.type(machine_.instruction().type)->size, text},
        state);
  if (!contracts::isDeviceOnly(space))
    machine_.lifetimes.reportRace(state, pointer, writes ? Race::Kind::Write : Race::Kind::Read,
                                  text);
  // Only arrays of numbers are worth the memory that remembering this takes.
  if (space == Space::Unknown && pointer.view != nullptr && pointer.view->scalar &&
      !pointer.field && machine_.active->routine->effects.callsCuda &&
      (isTensors || !machine_.program().mayShareMemory()))
    useOnHost(state, pointer);
}

void MemoryAccess::useOnDevice(State &state, const Value &pointer, bool isFetched) {
  const Object *object = state.find(pointer.object);
  if (object == nullptr)
    return;
  machine_.ledger.recordCudaUse(*object);
  machine_.ledger.recordSide(*object, /*isDevice=*/true);
  if (object->space == Space::Device || (isFetched && object->space != Space::Unknown)) {
    state.edit(pointer.object).usedOnDevice = machine_.world().now();
  } else if (isOpenToBelief(*object)) {
    Object &used = state.edit(pointer.object);
    used.usedOnDevice = machine_.world().now();
    used.wasFetched = isFetched;
    used.use = machine_.site().span;
    // A tensor's memory is never unified, so a tensor that the device uses is on a GPU. The
    // exception is a pinned one, which the code would have found to be on the CPU.
    if (used.tensor != nullptr && state.facts.range(used.device).high >= 0) {
      state.facts.assume(used.device, Range::atLeast(0));
      used.space = Space::Device;
      used.evidence = {Reason::Use, used.use};
    }
  }
}

void MemoryAccess::useOnHost(State &state, const Value &pointer) {
  const Object *object = state.find(pointer.object);
  if (object != nullptr)
    machine_.ledger.recordSide(*object, /*isDevice=*/false);
  if (object == nullptr || !isOpenToBelief(*object) || object->usedOnDevice != 0 ||
      object->usedOnHost != 0 || state.facts.range(object->device).high < 0)
    return;
  Object &used = state.edit(pointer.object);
  used.usedOnHost = machine_.world().now();
  used.use = machine_.site().span;
}

} // namespace cutidy::analysis
