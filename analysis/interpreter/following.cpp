#include "analysis/interpreter/following.h"

#include "analysis/machine/arithmetic.h"

namespace cutidy::analysis {

using contracts::Space;

namespace {

bool reachesCudaMemory(const State &state, const Value &value) {
  bool found = false;
  state.visitReachable(value, [&](ObjectId id, const Object &object) {
    // A member whose memory space is only inferred from its field does not count: the callee's own
    // analysis infers the same, so following the call would add nothing.
    found |= object.isResource() || (id == value.object && object.isSizedInDoubt()) ||
             (object.space != Space::Unknown && !contracts::isPageable(object.space) &&
              (!object.loadedFrom || id == value.object));
  });
  return found;
}

bool isGivenCudaMemory(const Machine &machine, const States &states, const ir::Call &call,
                       const Routine &callee) {
  return llvm::any_of(states, [&](const State &state) {
    const auto isGiven = [&](const ir::Argument &argument) {
      return reachesCudaMemory(state, machine.get(state, argument.value));
    };
    const auto isShared = [&](const auto &entry) {
      return entry.second->variable != nullptr && entry.second->space == Space::Static &&
             reachesCudaMemory(state, Value::at(entry.first));
    };
    return llvm::any_of(call.arguments, isGiven) ||
           (callee.effects.usesPointerGlobal && llvm::any_of(state.objects(), isShared));
  });
}

Reason unless(bool isFollowed, Reason reason) {
  return isFollowed ? Reason::None : reason;
}

} // namespace

Reason reasonToSkip(const Machine &machine, const States &states, const ir::Call &call,
                    const Routine &callee) {
  constexpr unsigned deep = 24;
  const Frame *caller = machine.active->frame;
  for (const Frame *frame = caller; frame != nullptr; frame = frame->caller)
    if (frame->routine == &callee)
      return Reason::Recursion;
  if (caller != nullptr && caller->depth >= deep &&
      !isGivenCudaMemory(machine, states, call, callee))
    return Reason::NotFollowed;
  const bool isOver = machine.budget.isOver();
  if (machine.device != nullptr)
    return unless(callee.weight <= (isOver ? Weight::Small : Weight::Large) &&
                      !callee.function->differsOnDevice,
                  Reason::NotFollowed);
  const ir::Function &function = *callee.function;
  if (function.target == ir::Target::Device || function.target == ir::Target::Kernel)
    return Reason::NotFollowed;

  const Effects &effects = callee.effects;
  const bool givesNumber = isInteger(machine.type(machine.instruction().type));
  if (callee.weight == Weight::Small && (!effects.loops || givesNumber || function.owner))
    return Reason::None;
  const bool isMedium = callee.weight <= Weight::Medium;
  if (isOver)
    return unless(effects.callsCuda && isMedium && !machine.budget.isTwiceOver(),
                  Reason::OverBudget);
  // An operator's checks, its dispatch and its launch are often in functions of their own.
  const bool handlesTensors = function.takesTensors || effects.callsFramework;
  if (machine.usesTensors &&
      (effects.callsCuda || (handlesTensors && callee.weight <= Weight::Large)))
    return Reason::None;
  return unless((isMedium && (effects.callsCuda || effects.allocates)) ||
                    (callee.weight <= Weight::Large && effects.callsCuda && effects.allocates) ||
                    isGivenCudaMemory(machine, states, call, callee),
                Reason::NotFollowed);
}

} // namespace cutidy::analysis
