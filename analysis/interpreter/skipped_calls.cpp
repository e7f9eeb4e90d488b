#include "analysis/interpreter/skipped_calls.h"

#include "analysis/interpreter/globals.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cutidy::analysis {

using ir::CallKind;
using ir::TypeKind;

namespace {

/// Clears `released` on memory of unknown origin. After `cudaFree(grid->cells)`, code that is not
/// followed may reallocate the field, through a pointer to the grid that it kept earlier.
void doubtReleases(State &state) {
  for (const auto &[id, object] : State::Objects(state.objects()))
    if (object->released && object->kind == Object::Kind::Unknown)
      state.edit(id).released = false;
}

Cell placeOf(const Value &pointer, const ByteRange &bytes) {
  if (!bytes.isBounded() || !pointer.number.isConstant())
    return {.offset = Polynomial::unknown(), .size = 1, .window = pointer.window};
  return {.offset = pointer.number + bytes.begin, .size = bytes.end - bytes.begin};
}

/// Applies a callee's summary to one argument. Returns false, with nothing done, if the argument
/// escapes or the summary does not fit it.
bool applySummary(Machine &machine, State &state, const ir::Argument &argument,
                  const ir::Local &parameter, const ParameterUse &use, const Polynomial &unknown) {
  // Library code that forwards arguments can pass a reference for a value, or the reverse.
  const bool isAggregate = machine.type(argument.type)->kind > TypeKind::Function;
  if (use.letsEscape() || (argument.byReference || isAggregate) != parameter.isReference)
    return false;
  const Value pointer = machine.get(state, argument.value);
  if (state.find(pointer.object) == nullptr)
    return true;
  for (const ByteRange &bytes : use.follows)
    state.forgetPointees(pointer.object, placeOf(pointer, bytes), unknown);
  if (use.writes.empty())
    return true;
  machine.memory.distrust(pointer);
  // The callee may or may not overwrite a pointer here, so its target escapes and is not reported
  // as a leak.
  for (const ByteRange &bytes : use.writes) {
    const Cell place = placeOf(pointer, bytes);
    const auto held =
        llvm::map_to_vector(state.find(pointer.object)->contents.overlapping(place, state.facts),
                            [](const Cell *cell) { return cell->value; });
    for (const Value &value : held)
      state.escape(value);
    state.forgetBytes(pointer.object, place, unknown);
  }
  return true;
}

/// Lets the callee, which is analysed as an entry of its own, share the facts about the object that
/// it is given.
void passOwner(Machine &machine, State &state, const ir::Call &call, const Routine *body,
               std::size_t position) {
  const ir::Argument &argument = call.arguments[position];
  const Value object = machine.get(state, argument.value);
  if (object.object == 0 || machine.device != nullptr)
    return;
  if (body == nullptr && call.kind != CallKind::Virtual) {
    if (!argument.readOnly)
      machine.memory.distrustOwner(object);
    return;
  }
  const ir::Name parameter =
      parameterKey(body != nullptr ? body->function->key : call.callee, position);
  if (const ir::Name owner = ownerAt(object)) {
    machine.ledger.recordPassing(parameter, owner);
  } else if (object.view != nullptr && state.spaceOf(object) == contracts::Space::Stack) {
    machine.ledger.recordPassing(parameter, parameter);
    machine.ledger.recordObject(parameter, object, object.view, state);
  }
}

/// Whether a callee may release the argument, or something in it. One that takes many is no
/// releaser.
bool mayRelease(const ir::Call &call, const ir::Argument &argument, const ParameterUse *use) {
  // As in `release(&buffer, stream)` and `release(data, __FILE__, __LINE__)`.
  const std::size_t mostArguments = argument.form == ir::Form::AddressOf ? 2 : 3;
  if (use != nullptr && (use->frees || !use->letsEscape()))
    return use->frees;
  return !argument.readOnly && call.arguments.size() <= mostArguments;
}

/// Gives a buffer of numbers to a plain function that has no definition, without letting it escape.
/// `scale(image, weights)` only borrows `weights` if the caller goes on to release `image`. False,
/// with nothing done, if the call has no other argument that could show this.
bool lend(Machine &machine, State &state, const ir::Call &call, const ir::Argument &argument,
          const Polynomial &unknown) {
  const Value buffer = machine.get(state, argument.value);
  const Object *object = state.find(buffer.object);
  if (call.kind != CallKind::Direct || call.owner || call.into != 0 || object == nullptr ||
      machine.type(machine.instruction().type)->kind == TypeKind::Pointer ||
      !object->isResource() || !machine.program().elementOf(machine.type(argument.type))->scalar)
    return false;
  llvm::SmallVector<ObjectId, 4> companions;
  for (const ir::Argument &other : call.arguments)
    if (const ObjectId id = machine.get(state, other.value).object;
        id != 0 && id != buffer.object && state.spaceOf(Value::at(id)) != contracts::Space::Static)
      companions.push_back(id);
  if (companions.empty())
    return false;
  machine.world().noteLoan(buffer.object, companions);
  state.fill(buffer.asArray(), Polynomial::unknown(), Background::unknown(unknown));
  state.edit(buffer.object).holds = nullptr;
  return true;
}

void giveArguments(Machine &machine, State &state, const ir::Call &call, const Routine *body,
                   const Polynomial &unknown) {
  // Call summaries are not used in device code: a `KernelSummary` needs every access, so a skipped
  // call has to mark it as incomplete.
  const CallSummary *summary =
      body != nullptr && machine.device == nullptr ? &machine.program().summaryOf(*body) : nullptr;
  for (const auto [index, argument] : llvm::enumerate(call.arguments)) {
    const ParameterUse *use = summary != nullptr && index < summary->parameters.size()
                                  ? &summary->parameters[index]
                                  : nullptr;
    passOwner(machine, state, call, body, index);
    if (mayRelease(call, argument, use))
      machine.custodian.noteHandOver(state, machine.get(state, argument.value));
    if (body == nullptr
            ? !lend(machine, state, call, argument, unknown)
            : use == nullptr || !applySummary(machine, state, argument, body->body().locals[index],
                                              *use, unknown))
      handOver(machine, state, call, argument, unknown);
  }
}

/// The body of the function or functor that the argument is, if it is one.
const Routine *callbackIn(const Machine &machine, const State &state,
                          const ir::Argument &argument) {
  const Object *function = state.find(machine.get(state, argument.value).object);
  return function != nullptr && function->callee.body != nullptr
             ? function->callee.body
             : machine.program().routine(machine.type(argument.ownType)->callOperator,
                                         machine.unit());
}

/// Whether what a library call gives back is the outside world's to choose, and not the program's.
bool readsFromOutside(const Machine &machine, const State &state, const ir::Call &call) {
  // An object gives back what the program put there, such as an atomic count, unless it is a
  // stream.
  if (call.owner)
    return call.name.text().starts_with("std::basic_istream");
  // `pthread_create(&thread, 0, work, &job)` changes the job only as the program's own code does.
  const auto isFunction = [&](const ir::Argument &argument) {
    const Object *object = state.find(machine.get(state, argument.value).object);
    return object != nullptr && object->kind == Object::Kind::Function;
  };
  return !contracts::followsFromProgram(call.name.text()) &&
         llvm::none_of(call.arguments, isFunction);
}

} // namespace

void handOver(Machine &machine, State &state, const ir::Call &call, const ir::Argument &argument,
              const Polynomial &unknown) {
  const Value value = machine.get(state, argument.value);
  const Origin *taken = value.originIf(Origin::Kind::AddressOf);
  const bool isLibraryObject =
      &argument == call.arguments.data() && call.owner && call.kind == CallKind::Library;
  const bool isOneElement =
      argument.byReference || machine.type(argument.type)->kind != TypeKind::Pointer ||
      isLibraryObject || (taken != nullptr && taken->instruction->number == 0);
  // Nothing can be changed through a constant string, as in `std::cout << name`.
  if (argument.readOnly && value.view != nullptr && value.view->kind == TypeKind::Vector &&
      machine.program().elementOf(value.view)->size == 1 &&
      value.view->storage == contracts::Space::Heap)
    return;
  if (argument.readOnly) {
    state.forget(isOneElement || value.field ? value : value.asArray(), Reach::Pointees, unknown);
  } else {
    if (machine.device != nullptr && value.object != 0)
      machine.device->giveUp();
    machine.memory.distrust(value);
    state.forget(value, isOneElement ? Reach::Element : Reach::Object, unknown);
  }
  // The callee may call a function or functor that it is given, and that may write globals.
  if (const Routine *callback = callbackIn(machine, state, argument))
    forgetGlobals(machine, state, callback,
                  machine.world().here(Reason::NotFollowed, callback->function->name));
}

void allowForWaitInCallback(Machine &machine, State &state, const ir::Call &call) {
  const auto mayWait = [&](const ir::Argument &argument) {
    if (const Routine *callback = callbackIn(machine, state, argument))
      return callback->effects.callsCuda;
    const Object *function = state.find(machine.get(state, argument.value).object);
    if (function != nullptr && function->callee.contract != nullptr)
      return function->callee.contract->cuda;
    // A generic lambda with several instances has no one body to ask.
    return machine.type(argument.ownType)->spelling.text().ends_with("(lambda)");
  };
  if (llvm::any_of(call.arguments, mayWait))
    state.streams.finishAll();
}

void skipCall(Machine &machine, State &state, const ir::Call &call, const Routine *body,
              Reason reason) {
  World &world = machine.world();
  const bool isLibrary = call.kind == CallKind::Library;
  const ir::Type *result = machine.type(machine.instruction().type);
  const bool isCuda = isLibrary && (isStatus(result) || call.name.text().starts_with("thrust::"));
  // Device properties are lost, not inputs: a fault must not rest on a device that cannot exist.
  const Definition source = isLibrary && !isCuda && readsFromOutside(machine, state, call)
                                ? Definition::Input
                                : Definition::Lost;
  const Evidence why = world.here(source == Definition::Input ? Reason::Input : reason,
                                  body != nullptr ? body->function->name : call.name);
  const Polynomial unknown = world.symbols().fresh(source, world.now(), -2, {}, why);
  if (isCuda || !isLibrary)
    renewGraphMemory(state);
  if (isCuda && isStatus(result))
    machine.cuda.begin(state, call, true);
  // A started thread may wait until its parent has ended a capture.
  const bool mayWait = isLibrary && contracts::mayWaitForThread(call.name.text());
  if (isCuda || (!isLibrary && (body == nullptr || body->effects.callsCuda)) ||
      (mayWait && machine.thread.span.file))
    state.streams.finishAll();
  else if (mayWait)
    state.streams.excuse(std::nullopt);
  else
    allowForWaitInCallback(machine, state, call);
  if (!isLibrary)
    doubtReleases(state);
  if (isLibrary ? contracts::maySelectDevice(call.name.text())
                : body == nullptr || body->effects.selectsDevice)
    state.device = world.lost(why, -3);
  giveArguments(machine, state, call, body, unknown);
  if (!isLibrary)
    forgetGlobals(machine, state, body, why);

  if (call.into != 0)
    state.fill(machine.get(state, call.into),
               result->size > 0 ? result->size : Polynomial::unknown(),
               Background::unknown(unknown));
  state.returned = isLibrary && isStatus(result) ? machine.cuda.status()
                                                 : machine.unknownValue(result, source, why, 1);
  // A null `FILE *` means failure, while other null results are often ordinary answers.
  if (source == Definition::Input && state.returned.object != 0 &&
      machine.program().elementOf(result)->key.text().starts_with("_IO_FILE"))
    world.symbols()[state.truthOf(state.returned).symbol()].failsIfZero = true;
}

void skipUnparsedCall(Machine &machine, State &state) {
  const Routine *callee = machine.program().routine(machine.instruction().name, machine.unit());
  doubtReleases(state);
  renewGraphMemory(state);
  if (callee == nullptr || callee->effects.selectsDevice)
    state.device = machine.world().lost(Reason::ParseError, -3);
  forgetGlobals(machine, state, callee, machine.world().here(Reason::ParseError));
}

} // namespace cutidy::analysis
