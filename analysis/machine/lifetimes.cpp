#include "analysis/machine/lifetimes.h"

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

using contracts::Space;

namespace {

/// Whether the access is behind a test such as `i < n`, where `n` is the kernel's only number.
bool isBelowCount(const Footprint &kernel, const Footprint::Access &access) {
  const Formulas &formulas = kernel.formulas;
  return kernel.givens.size() == 1 &&
         llvm::any_of(formulas.partsOf(access.guard), [&](Formula part) {
           Formula limit = formulas[part].b;
           while (formulas[limit].op == Operator::Fit)
             limit = formulas[limit].a;
           return formulas[part].op == Operator::Less && limit == kernel.givens.front().variable;
         });
}

/// Whether the kernel keeps away from what the host uses through `pointer`: it only uses other
/// members of a struct, or elements below the count that it is given.
bool staysClearOf(const Pending &work, const Value &pointer, bool countsReads, const Facts &facts) {
  const Footprint *kernel = work.launch != nullptr ? work.launch->footprint : nullptr;
  if (kernel == nullptr || !kernel->isWhole || kernel->hasStrayAccess)
    return false;
  const std::int64_t memberSize = pointer.field && pointer.view != nullptr ? pointer.view->size : 0;
  bool isAccessed = false;
  for (const Footprint::Access &access : kernel->accesses) {
    const Binding::Buffer &buffer = work.launch->buffers[access.buffer];
    if (buffer.object != work.object || !(access.writes || countsReads))
      continue;
    isAccessed = true;
    const Polynomial position = pointer.number - buffer.offset;
    const Range offsets = kernel->formulas[access.offset].range;
    const bool isOtherMember =
        offsets.isSingle() && memberSize != 0 &&
        facts.range(position - offsets.low).meet({1 - memberSize, access.size - 1}).isEmpty();
    const bool isPastCount =
        !offsets.isSingle() && isBelowCount(*kernel, access) &&
        facts.range(position - work.launch->givens.front() * access.size).low >= 0;
    if (!kernel->buffers[access.buffer].isFollowed || !(isOtherMember || isPastCount))
      return false;
  }
  return isAccessed;
}

} // namespace

void Lifetimes::reportRace(State &state, const Value &pointer, Race::Kind kind, ir::Name text) {
  const Object *object = state.find(pointer.object);
  if (object == nullptr)
    return;
  const bool isAccess = kind == Race::Kind::Read || kind == Race::Kind::Write;
  for (const Pending &work : state.streams.pending()) {
    // A flag in mapped memory is there to be polled while the kernel runs.
    const bool isPolled = work.byKernel() && object->space == Space::Pinned &&
                          machine_.loopDepth > 0 && pointer.number.isConstant();
    if (isPolled && isAccess && work.object == pointer.object)
      state.streams.excuse(work.stream);
    // Once a loop has watched a lone flag, the kernel's write to it has been seen.
    if (isPolled && kind == Race::Kind::Read && work.object == pointer.object &&
        state.facts.range(object->extent.number).high <= pointerSize) {
      state.streams.forget(pointer.object);
      return;
    }
    if (work.object != pointer.object || !work.concernsHost ||
        (kind == Race::Kind::Read && !work.writes) ||
        (isAccess && (isPolled || !work.uses(pointer.number, object->extent.number, state.facts))))
      continue;
    // Only pinned memory is excused, since some GPUs keep the host from all managed memory while
    // any kernel runs.
    if (isAccess && object->space == Space::Pinned &&
        staysClearOf(work, pointer, kind == Race::Kind::Write, state.facts))
      continue;
    machine_.send(Race{kind, object, &work, text}, state);
    state.streams.forget(pointer.object);
    return;
  }
}

void Lifetimes::release(State &state, const Release &release) {
  Release event = release;
  event.object = state.find(release.pointer.object);
  if (release.pointer.isNull())
    return;
  machine_.send(event, state);
  if (!contracts::isHostFamily(release.family))
    machine_.custodian.noteRelease(state, release.pointer);
  const Object *object = event.object;
  if (object == nullptr)
    return;
  if (!contracts::isHostFamily(release.family))
    machine_.ledger.recordCudaUse(*object);
  reportRace(state, release.pointer, Race::Kind::Release, release.text);
  machine_.world().markAccountedFor(release.pointer.object);
  machine_.world().noteRelease(release.pointer.object);
  // An unknown pointer is marked as released only if it is an input. One lost symbol can stand for
  // two different pointers, which would look like a double free.
  const bool isInput = object->kind == Object::Kind::Unknown &&
                       !machine_.world().symbols().isLost(object->exists) &&
                       !contracts::isHostFamily(release.family);
  // In `if (--count == 0) cudaFree(p);` with the count unknown, this caller may never get here.
  const bool isDoubtful = llvm::any_of(state.decisions, [&](const Decision &decision) {
    return (decision.lost || decision.onMode) && !decision.loop &&
           decision.frameStart > object->birth;
  });
  // CUDA refuses memory of another family, which thus stays allocated. A handle's type tells its
  // family even where it was made out of sight.
  const std::string_view family = object->family.empty() && release.pointee != nullptr
                                      ? contracts::familyOfHandle(release.pointee->key.text())
                                      : object->family;
  const bool isRefused =
      !contracts::isHostFamily(release.family) && !family.empty() && family != release.family;
  if (isDoubtful || isRefused || !object->exact || release.pointer.number != 0 ||
      (object->kind != Object::Kind::Allocation && object->kind != Object::Kind::Handle &&
       !isInput)) {
    state.escape(Value::at(release.pointer.object));
    return;
  }
  Object &released = state.edit(release.pointer.object);
  state.noteDrops(released, {Drop::Kind::Release, machine_.site(), release.text});
  released.released = true;
  if (!released.inGraph)
    state.streams.noteGone(release.pointer.object, machine_.site());
  released.releaseSite = machine_.site();
  released.contents = Contents(Background::unknown(machine_.world().lost(Reason::Released)));
}

void Lifetimes::noteStore(State &state, const Value &address, const Value &value) {
  const Object *place = state.find(address.object);
  if (place == nullptr)
    return;
  const ir::Instruction &store = machine_.instruction();
  const Origin *taken = address.originIf(Origin::Kind::AddressOf);
  const bool isVariable = place->name && place->extent.number == pointerSize && !address.field;
  const bool isMember = address.field && isMemberKey(address.field);
  ir::Name text = store.op == ir::Op::Store ? store.name : ir::Name();
  if (!text && isMember && taken == nullptr)
    text = ir::Name(address.field.text().rsplit('.').second);

  if (const Cell *old = place->contents.find(address.number, pointerSize);
      old != nullptr && old->value.object != value.object)
    state.noteDrop(old->value, {Drop::Kind::Overwrite, machine_.site()});
  if (const Object *object = state.find(value.object); object == nullptr || !object->isResource())
    return;
  World &world = machine_.world();
  if (isVariable)
    world.noteHolder(value.object, place->site.frame, {place->name});
  if (taken != nullptr)
    world.noteHolder(value.object, taken->site.frame, {taken->instruction->text, isMember});
  else
    world.noteHolder(value.object, machine_.active->frame, {text, isMember});
}

void Lifetimes::endLocal(State &state, ObjectId id) {
  if (const Object *local = state.find(id); local != nullptr && !local->contents.cells().empty()) {
    const bool returns = machine_.instruction().op == ir::Op::EndFrame ||
                         machine_.instruction().span.offset + 1 >=
                             machine_.active->routine->function->extent.offset +
                                 machine_.active->routine->function->extent.length;
    state.noteDrops(*local, {returns ? Drop::Kind::Return : Drop::Kind::ScopeEnd, machine_.site(),
                             local->name});
  }
  if (!machine_.isMain || machine_.active->frame->depth > 0)
    reportRace(state, Value::at(id), Race::Kind::ScopeEnd, {});
  if (const Object *local = state.find(id); local != nullptr && local->escaped)
    state.escape(Value::at(id));
  state.streams.noteGone(id, machine_.site());
  state.remove(id);
}

void Lifetimes::collectGarbage(States &states, bool isEnding) {
  // Memory that `main` still holds at its end is no leak, since the process exits.
  const bool inMain = machine_.isMain && (isEnding || machine_.active->frame == nullptr ||
                                          machine_.active->frame->depth == 0);
  const bool isAtExit =
      inMain && machine_.loopDepth == 0 && (isEnding || machine_.instruction().op != ir::Op::Call);
  bool sent = false;
  for (State &state : states) {
    state.collectGarbage();
    for (const auto &[id, object, drop] : std::exchange(state.lost, {})) {
      if (isAtExit || state.facts.truth(object->exists) == false ||
          (state.isThrowing && !machine_.cuda.callsCanFail))
        continue;
      machine_.send(Abandonment{id, object.get(), drop}, state);
      sent = true;
    }
  }
  if (sent)
    machine_.endStep(states);
}

} // namespace cutidy::analysis
