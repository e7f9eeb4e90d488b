#include "analysis/interpreter/virtual_calls.h"

#include "analysis/interpreter/control_flow.h"

namespace cutidy::analysis {
namespace {

/// Added to the pointer to a virtual table, where the class is only a guess.
constexpr std::int64_t guessMark = 1;

Value tableOf(Machine &machine, const ir::Type *type) {
  return Value::at(
      machine.world().fixed(type != nullptr ? type : machine.type({}), [&](Object &object) {
        object.kind = Object::Kind::Function;
        object.dynamicType = type;
      }));
}

const ir::Type *classAt(State &state, const Value &address) {
  const Object *table = state.find(state.load(address, pointerSize).object);
  return table != nullptr ? table->dynamicType : nullptr;
}

/// Guessing the class pays where it shows what kind of memory an allocator gives.
bool isWorthGuessing(const Machine &machine, llvm::ArrayRef<const Routine *> overrides) {
  constexpr std::size_t mostOverrides = 3;
  const auto isSmall = [](const Routine *each) { return each->weight <= Weight::Medium; };
  const auto allocates = [](const Routine *each) {
    return each->effects.allocates && each->effects.callsCuda;
  };
  return machine.device == nullptr && !machine.budget.isOver() &&
         overrides.size() <= mostOverrides && llvm::all_of(overrides, isSmall) &&
         llvm::any_of(overrides, allocates);
}

/// Runs the override of a class that the object may never have at this call. A fault in what the
/// override does with the caller's memory does not count.
void callGuessed(Machine &machine, States &states, const ir::Call &call, const Routine *body) {
  machine.world().advance();
  const Step guess = machine.world().now();
  for (State &state : states)
    state.decide({.step = guess,
                  .frameStart = guess,
                  .lost = true,
                  .condition = Polynomial::unknown(),
                  .branch = &machine.instruction(),
                  .frame = machine.active->frame});
  machine.calls.call(states, call, {body});
  for (State &state : states)
    llvm::erase_if(state.decisions, [&](const Decision &each) { return each.step == guess; });
}

void callEach(Machine &machine, States &states, const ir::Call &call,
              llvm::ArrayRef<const Routine *> overrides) {
  const States before = std::exchange(states, {});
  for (const Routine *body : overrides) {
    States own = before;
    // Later virtual calls on this path then agree with this one.
    for (State &state : own)
      state.store(machine.get(state, call.arguments.front().value), pointerSize,
                  tableOf(machine, machine.type(body->function->owner)).plus(guessMark));
    callGuessed(machine, own, call, body);
    llvm::move(own, std::back_inserter(states));
  }
  merge(machine, states);
}

} // namespace

void setClass(Machine &machine, State &state, const Value &address, const ir::Type *type) {
  state.store(address, pointerSize, tableOf(machine, type));
}

void callVirtual(Machine &machine, States &states, const ir::Call &call) {
  const auto target = [&](State &state) {
    const Value self = machine.get(state, call.arguments.front().value);
    return machine.program().dispatch(call.callee, classAt(state, self), machine.unit());
  };
  if (machine.device != nullptr)
    for (State &state : states)
      machine.device->access(state, machine.get(state, call.arguments.front().value),
                             KernelAccess::Kind::VirtualCall, machine.type({}));
  // After `device = onGpu ? gpu : cpu`, the same flag usually picks the memory that
  // `device->copy(...)` is given.
  const bool isPickedByMode = !llvm::all_equal(llvm::map_range(states, target));
  forEachGroup(states, target, [&](const Routine *body, States &group) {
    const bool givesPointer =
        machine.instruction().op == ir::Op::Call &&
        machine.type(machine.instruction().type)->kind == ir::TypeKind::Pointer;
    const std::vector<const Routine *> overrides =
        body == nullptr && givesPointer ? machine.program().overridesOf(call.callee, machine.unit())
                                        : std::vector<const Routine *>();
    const auto isGuessed = [&](State &state) {
      const Value table = state.load(machine.get(state, call.arguments.front().value), pointerSize);
      return table.object != 0 && table.number != 0;
    };
    if (isWorthGuessing(machine, overrides))
      callEach(machine, group, call, overrides);
    else if (isPickedByMode || llvm::any_of(group, isGuessed))
      callGuessed(machine, group, call, body);
    else
      machine.calls.call(group, call, {body});
  });
}

} // namespace cutidy::analysis
