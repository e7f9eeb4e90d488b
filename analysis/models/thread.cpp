// The model of starting a thread.

#include "analysis/machine/arithmetic.h"
#include "analysis/models/models.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using ir::TypeKind;

/// Runs the thread's function at once on copies of the paths, to see which device it uses and what
/// it does to a capture. The start itself is then skipped like any call of a library.
bool startThread(const ModelCall &model) {
  Machine &machine = model.machine;
  std::size_t position = model.call.owner ? 1 : 0;
  if (position < model.count() && isInteger(model.typeOf(position)))
    ++position; // The launch policy of `std::async`.
  if (position >= model.count() || machine.thread.span.file || machine.device != nullptr)
    return false;
  const ir::Type *callable = model.typeOf(position);
  States started = model.states;
  const ir::Register target = machine.hold(started, [&](State &state) {
    return callable->kind == TypeKind::Pointer ? model.pointer(state, position)
                                               : model.get(state, position);
  });
  const Object *function = started.front().find(machine.get(started.front(), target).object);
  const Routine *body = function != nullptr && function->callee.body != nullptr
                            ? function->callee.body
                            : machine.program().routine(callable->callOperator, machine.unit());
  const std::size_t given = model.count() - position - (callable->callOperator ? 0 : 1);
  if (body == nullptr || !body->effects.callsCuda || body->function->parameters != given ||
      (body->function->owner && !callable->callOperator))
    return false;

  ir::Call inner{.name = body->function->name};
  for (std::size_t next = position + 1; next < model.count(); ++next) {
    ir::Argument &passed = inner.arguments.emplace_back(model.call.arguments[next]);
    const ir::Type *type = model.typeOf(next);
    const bool isScalar = isInteger(type) || type->kind == TypeKind::Pointer;
    passed.value = machine.hold(
        started, [&](State &state) { return isScalar ? model.scalar(state, next) : Value(); });
    passed.type = type->key;
    passed.byReference = false;
  }
  // `std::async` may run its function in the calling thread, unless its policy is `async`, or 1.
  const bool isNew =
      model.call.owner || (position == 1 && model.scalar(started.front(), 0).number == 1);
  for (State &state : started)
    state.device = isNew ? Polynomial(0) : machine.world().lost(Reason::LaterCall, -3);
  const llvm::SaveAndRestore inside(machine.thread, machine.site());
  machine.calls.callValue(started, target, callable->callOperator ? callable : nullptr, inner);
  // The thread may end its parent's capture.
  if (llvm::any_of(started, [](const State &state) { return state.streams.capture() == nullptr; }))
    for (State &state : model.states)
      if (state.streams.capture() != nullptr)
        state.streams.finishAll();
  return false;
}

} // namespace cutidy::analysis
