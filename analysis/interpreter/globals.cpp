#include "analysis/interpreter/globals.h"

#include "analysis/interpreter/frames.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using contracts::Space;

void touchGlobal(Machine &machine, States &states) {
  const ir::Instruction &current = machine.instruction();
  const Variable *variable = machine.program().variable(current.name, machine.unit());
  Value address;
  if (variable != nullptr) {
    address = Value::at(machine.objectOf(*variable), machine.type(variable->global->type));
    address.field = variable->identity;
  }
  const auto startsFresh = [&](const State &state) {
    return variable != nullptr && !state.has(address.object) && variable->global->defined &&
           variable->global->space == Space::Static && (variable->isFixed() || state.globals == 0);
  };
  forEachGroup(states, startsFresh, [&](bool fresh, States &group) {
    for (State &state : group) {
      if (variable == nullptr || state.has(address.object))
        continue;
      Object &object = state.edit(address.object);
      object.pristine = true;
      if (fresh)
        object.contents = Contents(Background::zero());
      else if (state.globals != 0)
        object.contents = Contents(Background::unknown(
            machine.world().symbols().derived(Definition::Content, state.globals, address.object)));
    }
    if (!fresh || variable->initializer == nullptr ||
        variable->initializer->function == machine.active->routine->function)
      return;
    enter(machine, group, {}, *variable->initializer);
    // A join may drop a `pristine` global, whose initialiser then runs again at its next use. That
    // must not happen if the initialiser allocates.
    for (State &state : group)
      state.edit(address.object).pristine = !variable->initializer->effects.allocates;
  });
  for (State &state : states)
    machine.set(state, current.result, address);
}

void forgetGlobals(Machine &machine, State &state, const Routine *writer, const Evidence &why) {
  const Polynomial unknown = machine.world().lost(why);
  llvm::SmallVector<ObjectId> written;
  if (writer == nullptr || writer->effects.writesAnyGlobal) {
    state.globals = machine.world().lost(why, -1);
    for (const auto &[id, object] : state.objects())
      if (object->variable != nullptr && !object->variable->isFixed())
        written.push_back(id);
  } else {
    machine.program().summaryOf(*writer);
    for (const Variable *variable : writer->effects.writes)
      written.push_back(machine.objectOf(*variable));
    // The writer may also write through a pointer that a global holds.
    for (const auto &[id, object] : State::Objects(state.objects()))
      if (object->variable != nullptr && writer->effects.usesPointerGlobal)
        state.forget(Value::at(id), Reach::Pointees, unknown);
  }
  for (const ObjectId id : written)
    state.forget(Value::at(id), Reach::Object, unknown);
}

void destroyGlobals(Machine &machine, States states) {
  if (states.empty())
    return;
  const State::Objects objects = states.front().objects();
  for (const auto &[id, object] : llvm::reverse(objects)) {
    // A global whose constructor calls CUDA is safe: CUDA starts up before that constructor ends,
    // and so shuts down after the destructor.
    const Variable *variable = object->variable;
    if (variable == nullptr || variable->global->inFunction ||
        (variable->initializer != nullptr && variable->initializer->effects.callsCuda))
      continue;
    const ir::Instruction exit{.op = ir::Op::Destroy, .span = variable->global->span};
    const llvm::SaveAndRestore at(machine.active->instruction, &exit);
    const llvm::SaveAndRestore after(
        machine.cuda.forbidden,
        std::optional(ForbiddenCall{ForbiddenCall::Kind::AfterMain, {}, machine.site()}));
    const ObjectId global = id;
    machine.calls.destroy(states, machine.hold(states, [&](State &) { return Value::at(global); }),
                          machine.type(variable->global->type), false);
  }
}

} // namespace cutidy::analysis
