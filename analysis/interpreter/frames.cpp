#include "analysis/interpreter/frames.h"

#include "analysis/interpreter/control_flow.h"
#include "analysis/interpreter/instructions.h"
#include "analysis/machine/arithmetic.h"
#include "analysis/models/calls.h"
#include "analysis/models/terms.h"
#include "contracts/table.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using ir::TypeKind;

namespace {

bool isReferenced(const State &state, ObjectId wanted, ObjectId except) {
  return state.returned.object == wanted || llvm::any_of(state.objects(), [&](const auto &entry) {
           return entry.first != except &&
                  llvm::any_of(entry.second->contents.cells(),
                               [&](const Cell &cell) { return cell.value.object == wanted; });
         });
}

/// When a call returns, drops the decisions made in the callee of which only one branch survives.
/// The rest are attributed to the caller, which can still branch on their outcome.
void inheritDecisions(States &states, const Frame &callee) {
  llvm::SmallVector<Decision> all;
  for (const State &state : states)
    llvm::copy_if(state.decisions, std::back_inserter(all),
                  [&](const Decision &decision) { return decision.step >= callee.start; });
  for (State &state : states) {
    llvm::erase_if(state.decisions, [&](const Decision &own) {
      return own.step >= callee.start &&
             llvm::none_of(all, [&](const Decision &other) { return other.opposes(own); });
    });
    for (Decision &decision : state.decisions)
      if (decision.step >= callee.start)
        decision.frameStart = callee.depth > 1 ? callee.caller->start : 0;
  }
}

/// Puts the arguments that `...` takes in an array, with one word for each.
Value packFurther(Machine &machine, State &state, const ir::Call &call, std::size_t named) {
  const Value array = Value::at(machine.world().createdNow(named));
  const Polynomial unknown = machine.world().lost(Reason::Unsupported);
  Object &object = state.create(array.object);
  object.kind = Object::Kind::Elements;
  object.space = contracts::Space::Stack;
  object.contents = Contents(Background::unknown(unknown));
  for (std::size_t index = named; index < call.arguments.size(); ++index) {
    const ir::Argument &argument = call.arguments[index];
    const ir::Type *type = machine.type(argument.type);
    if (type->kind <= TypeKind::Pointer && type->size <= pointerSize)
      state.store(array.plus(static_cast<std::int64_t>(index - named) * pointerSize), type->size,
                  machine.get(state, argument.value));
    else
      machine.calls.handOver(state, call, argument, unknown);
  }
  return array;
}

void bind(Machine &machine, State &state, const ir::Call &call, Activation &callee) {
  const ir::Function &function = *callee.routine->function;
  llvm::SmallVector<Value> values;
  for (std::uint32_t index = 0; index < function.parameters; ++index) {
    const ir::Local &parameter = function.body().locals[index];
    const ir::Type *declared = machine.type(parameter.type);
    if (index >= call.arguments.size()) {
      values.push_back(machine.unknownValue(declared, Definition::Lost,
                                            machine.world().here(Reason::Unsupported), index));
      continue;
    }
    // Library code that forwards arguments can pass a reference for a value, or the reverse.
    const ir::Argument &argument = call.arguments[index];
    Value value = machine.get(state, argument.value);
    const ir::Type *referent = machine.program().elementOf(declared);
    if (argument.byReference && !parameter.isReference) {
      const ir::Type *held = machine.program().elementOf(machine.type(argument.type));
      value = held->kind == TypeKind::Array ? value : machine.memory.load(state, value, held);
    } else if (!argument.byReference && parameter.isReference &&
               referent->kind <= TypeKind::Pointer && referent->kind != TypeKind::Unknown) {
      const Value spilled = Value::at(machine.world().createdNow(index), referent);
      state.create(spilled.object);
      state.store(spilled, referent->size, value);
      value = spilled;
    }
    values.push_back(value);
  }
  const Value further =
      function.isVariadic ? packFurther(machine, state, call, function.parameters) : Value();
  const Value into = machine.get(state, call.into);

  const llvm::SaveAndRestore inside(machine.active, &callee);
  state.registers.resize(callee.firstRegister);
  machine.set(state, ir::resultAddress, into);
  for (const auto [index, value] : llvm::enumerate(values)) {
    const ir::Local &parameter = function.body().locals[index];
    declare(machine, state, index, {});
    if (value.object == 0)
      machine.world().symbols().name(value.number, parameter.name, true, callee.frame->start);
    state.store(Value::at(callee.firstLocal + index), machine.type(parameter.type)->size, value);
  }
  if (function.isVariadic) {
    declare(machine, state, function.parameters, {});
    state.store(Value::at(callee.firstLocal + function.parameters), pointerSize, further);
  }
}

/// Takes the paths on which the callee has thrown out of `states`, and sends them on in the caller.
void unwindPast(Machine &machine, States &states, const ir::Call &call, const Activation &callee) {
  States thrown;
  std::erase_if(states, [&](State &state) {
    if (!state.isThrowing)
      return false;
    thrown.push_back(std::move(state));
    return true;
  });
  for (State &state : thrown) {
    // An object whose constructor throws never lived, so its destructor must not run.
    if (callee.routine->function->role != ir::Role::Constructor || call.arguments.empty())
      continue;
    const Value self = machine.get(state, call.arguments.front().value);
    state.escapeCells(self);
    if (state.spaceOf(self) == contracts::Space::Stack)
      state.remove(self.object);
  }
  unwind(machine, std::move(thrown));
}

/// Finds `void make(float *p) { cudaMalloc(&p, n); }`, where only the callee's copy of the argument
/// gets the memory, and marks the caller's pointer.
void findStranded(Machine &machine, State &state, const ir::Call &call, const Activation &callee) {
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    if (argument.place == 0 || index >= callee.routine->function->parameters)
      continue;
    const ir::Local &parameter = callee.routine->function->body().locals[index];
    const ObjectId copy = parameter.isReference ? machine.get(state, argument.value).object
                                                : callee.firstLocal + static_cast<ObjectId>(index);
    if (state.find(copy) == nullptr)
      continue;
    for (const Cell &cell : llvm::to_vector(state.find(copy)->contents.cells())) {
      const Object *made = state.find(cell.value.object);
      if (made == nullptr || made->kind != Object::Kind::Allocation ||
          made->birth < callee.frame->start || made->released ||
          contracts::isPageable(made->space) || isReferenced(state, cell.value.object, copy))
        continue;
      const Value original = machine.get(state, argument.place).plus(cell.offset);
      Value stale = state.load(original, cell.size);
      if (!stale.isNull() && !stale.undefined)
        continue;
      stale.origin = machine.world().keep(
          Origin{.kind = Origin::Kind::Stranded, .site = made->site, .parameter = &parameter});
      state.store(original, cell.size, stale);
    }
  }
}

/// A parameter ends with its function. What the caller passed in it is still the caller's, so only
/// memory that the function itself made can be lost here.
void noteDropsOfOwn(State &state, const Object &parameter, const Frame &frame) {
  for (const Cell &cell : parameter.contents.cells())
    if (const Object *held = state.find(cell.value.object);
        held != nullptr && held->birth >= frame.start)
      state.noteDrop(cell.value,
                     {Drop::Kind::Return, {frame.routine->function->span, &frame}, parameter.name});
}

void assumeGiven(Machine &machine, State &state, const Routine &routine, const ir::Call &call) {
  const ir::Function &function = *routine.function;
  const std::optional<contracts::Contract> inherited =
      function.implements ? contracts::findContract(function.implements.text(), function.parameters)
                          : std::nullopt;
  const contracts::Contract *contract =
      inherited ? &*inherited : machine.program().ownContract(function.name);
  if (contract == nullptr)
    return;
  for (const contracts::Clause &clause : contract->clauses) {
    if (clause.verb != contracts::Verb::Given)
      continue;
    ir::Call declared = call;
    for (const auto [argument, parameter] :
         llvm::zip(declared.arguments, routine.function->body().locals))
      argument.type = parameter.type;
    declared.owner = routine.function->owner;
    const Value pointer =
        TermReader(machine, state, declared).value(clause.find(contracts::Key::Subject)).value;
    applyGiven(state, pointer, clause, function.span, function.name);
  }
}

} // namespace

void enter(Machine &machine, States &states, const ir::Call &call, const Routine &callee) {
  machine.endStep(states);
  const ir::Function &function = *callee.function;
  machine.program().enter(callee);
  machine.isIntact &= !function.broken;
  machine.seesReleases &= !function.hasBlindSpot;
  // A destructor that an exception runs returns as usual, and the exception goes on afterwards.
  const bool isUnwinding = !states.empty() && states.front().isThrowing;
  for (State &state : states)
    state.isThrowing = false;
  const Frame *caller = machine.active->frame;
  const bool isWritten =
      caller != nullptr && machine.instruction().op == ir::Op::Call &&
      &call == &caller->routine->function->body().calls[machine.instruction().number];
  const ObjectId firstLocal = machine.world().reserve(function.body().locals.size());
  Activation activation{
      .routine = &callee,
      .body = &callee.body(),
      .frame = machine.world().keep(Frame{&callee, caller, machine.instruction().span,
                                          isWritten ? &call : nullptr, machine.world().now(),
                                          caller != nullptr ? caller->depth + 1 : 0, firstLocal}),
      .firstLocal = firstLocal,
      .instruction = &machine.instruction(),
      .isInTry = !isUnwinding && wouldCatch(*machine.active)};
  for (const State &state : states)
    activation.firstRegister = std::max(activation.firstRegister, state.registers.size());
  for (State &state : states)
    bind(machine, state, call, activation);
  machine.world().advance();
  {
    const llvm::SaveAndRestore inside(machine.active, &activation);
    run(machine, std::move(states), 0, function.body().code.size(), false);
  }
  states = std::move(activation.returned);
  for (State &state : states) {
    state.registers.resize(activation.firstRegister);
    if (callee.effects.callsCuda)
      findStranded(machine, state, call, activation);
    for (const ObjectId id :
         llvm::seq(activation.firstLocal, activation.firstLocal + function.parameters))
      if (const Object *parameter = state.find(id);
          parameter != nullptr && callee.effects.allocates)
        noteDropsOfOwn(state, *parameter, *activation.frame);
    state.remove(activation.firstLocal, function.body().locals.size());
    llvm::erase_if(state.counters, [&](const Counter &counter) {
      return counter.since >= activation.frame->start;
    });
  }
  unwindPast(machine, states, call, activation);
  for (State &state : states)
    state.isThrowing = isUnwinding;
  if (callee.effects.allocates || callee.effects.callsCuda)
    machine.lifetimes.collectGarbage(states, caller == nullptr);
  if (caller != nullptr && !caller->routine->function->library && machine.instruction().span.file)
    machine.world().setPlace(machine.instruction().span);
  merge(machine, states);
  inheritDecisions(states, *activation.frame);
  machine.world().advance();
}

void enterWithUnknownArguments(Machine &machine, States &states, const Routine &routine,
                               const Value &first, const Value &last) {
  const ir::Function &function = *routine.function;
  machine.world().advance();
  const Evidence why{Reason::UnknownCaller, function.span, function.name};
  ir::Call call;
  for (std::uint32_t index = 0; index < function.parameters; ++index) {
    const ir::Local &parameter = function.body().locals[index];
    Value value = index == 0 ? first : Value();
    if (index + 1 == function.parameters && last.object != 0)
      value = last;
    if (value.object == 0)
      value = machine.unknownValue(machine.type(parameter.type), Definition::Input, why, index);
    if (machine.device == nullptr && machine.active->frame == nullptr && value.object != 0 &&
        machine.program().elementOf(machine.type(parameter.type))->kind == TypeKind::Record) {
      value.owner = parameterKey(function.key, index);
      for (const ir::Name overridden : function.overrides)
        machine.ledger.recordPassing(value.owner, parameterKey(overridden, index));
    }
    if (machine.isMain && index == 0 && isInteger(machine.type(parameter.type)))
      machine.world().symbols()[value.number.symbol()].bounds = Range::atLeast(1);
    call.arguments.push_back({.value = machine.hold(states, [&](State &) { return value; }),
                              .byReference = parameter.isReference});
  }
  call.into = machine.hold(states, [&](State &) {
    return Value::at(machine.world().target(machine.world().input(why, -1), {}));
  });
  for (State &state : states) {
    assumeGiven(machine, state, routine, call);
    if (machine.device != nullptr)
      for (const ir::Argument &argument : call.arguments)
        machine.device->addParameter(machine.get(state, argument.value));
  }
  enter(machine, states, call, routine);
}

} // namespace cutidy::analysis
