#include "analysis/interpreter/entry.h"

#include "analysis/interpreter/calls.h"
#include "analysis/interpreter/frames.h"
#include "analysis/interpreter/globals.h"
#include "analysis/interpreter/later_calls.h"
#include "analysis/models/tensors/tensor.h"

namespace cutidy::analysis {

namespace {

/// A `Machine` with a dummy caller, ready to enter `entry`.
struct Interpreter {
  Interpreter(World &world, const Routine &entry, Observer &observer, KernelSource &kernels,
              std::size_t steps)
      : machine(world, observer, dispatcher, kernels, steps),
        start{.op = ir::Op::Call, .span = entry.function->span},
        outside{.routine = &entry, .body = &entry.body(), .instruction = &start} {
    machine.active = &outside;
    world.setPlace(start.span);
  }

  Dispatcher dispatcher{machine};
  Machine machine;
  ir::Instruction start;
  Activation outside;
};

/// An entry that did not reach its end may have stored anything in the fields that it writes.
void distrustWrittenFields(Machine &machine, const Routine &entry) {
  ir::forEachWrittenPlace(entry.body(), [&](const ir::Instruction &place, const auto &, auto) {
    if (place.op == ir::Op::Member) {
      if (!hidesItsPointers(machine.program(), machine.type(place.type)))
        machine.ledger.recordUnknownStore({.field = place.name});
    } else if (const Variable *variable = machine.program().variable(place.name, *entry.unit)) {
      machine.ledger.recordUnknownStore({.field = variable->identity});
    }
  });
}

} // namespace

EntryRun runEntry(World &world, const Routine &entry, Observer &observer, KernelSource &kernels,
                  bool callsCanFail) {
  constexpr std::size_t leastSteps = 100'000;
  constexpr std::size_t stepsPerInstruction = 10;
  const ir::Function &function = *entry.function;
  Interpreter interpreter(world, entry, observer, kernels,
                          leastSteps + stepsPerInstruction * function.outline.instructions);
  Machine &machine = interpreter.machine;
  machine.cuda.callsCanFail = callsCanFail;
  machine.isMain = function.name.text() == "main";
  machine.usesTensors = function.takesTensors;
  machine.isOnlyForHost = function.target == ir::Target::Host;

  States states{State(world)};
  if (!machine.isMain) {
    states.front().globals = world.input(world.here(Reason::UnknownGlobal));
    states.front().device = world.input(world.here(Reason::UnknownCaller, function.name), -2);
  }
  Value self;
  if (function.subject) {
    self = machine.unknownValue(machine.type(entry.body().locals.front().type), Definition::Input,
                                world.here(Reason::UnknownCaller, function.name));
    if (function.owner)
      states.front().edit(self.object).exists = 1;
  }
  enterWithUnknownArguments(machine, states, entry, self);
  if (machine.usesTensors && !machine.isMain)
    findDanglingTensors(machine, states);
  const bool finished = !machine.budget.isExhausted();
  for (State &state : states) {
    for (const auto &[id, object] : state.objects())
      world.markAccountedFor(id);
    // A caller that is given a field's address can store to it without naming it.
    machine.memory.distrust(state.returned);
    machine.custodian.noteEnd(state);
  }
  // What the later calls do is their own entries' custody.
  Custody custody = machine.custodian.take();
  if (machine.isMain)
    destroyGlobals(machine, std::move(states));
  else
    runLaterCalls(machine, std::move(states), entry, self);
  const bool hasSteps = !machine.budget.isExhausted();
  observer.finish(world,
                  {machine.isIntact && hasSteps, machine.seesReleases && hasSteps, machine.isMain});

  Ending ending = machine.budget.isOver() ? Ending::Hurried : Ending::Whole;
  if (!finished) {
    distrustWrittenFields(machine, entry);
    ending = Ending::OutOfSteps;
  } else if (interpreter.dispatcher.nestedTooDeep()) {
    ending = Ending::TooDeep;
  }
  return {ending, machine.budget.spent(), machine.ledger.take(), std::move(custody)};
}

void runKernel(World &world, const Routine &kernel, DeviceWatcher &device, KernelSource &kernels) {
  constexpr std::size_t steps = 4'000;
  Observer silence; // Nothing that a kernel does is a finding.
  Interpreter interpreter(world, kernel, silence, kernels, steps);
  Machine &machine = interpreter.machine;
  machine.device = &device;
  States states{State(world)};
  states.front().globals = world.lost(Reason::DeviceData);
  enterWithUnknownArguments(machine, states, kernel, {});
  if (!machine.isIntact || machine.budget.isOver())
    device.giveUp();
}

} // namespace cutidy::analysis
