// Interpreter: using, releasing and losing memory, and where CUDA may be called.

#include "analysis/interpreter/interpreter.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::analysis {

using contracts::Space;

namespace {

/// Whether the host's access surely falls in what the work uses.
bool touches(const State &state, const Pending &work, const Value &pointer) {
  if (work.offset == pointer.number)
    return true;
  // A kernel is given no size, so it is taken to use all of a buffer that it has from the start.
  if (work.offset == 0 && (work.byKernel || work.bytes == state.find(work.object)->extent.number))
    return true;
  const Polynomial into = pointer.number - work.offset;
  return state.facts.range(into).low >= 0 && state.facts.range(work.bytes - into).low > 0;
}

} // namespace

void Interpreter::reportRace(State &state, const Value &pointer, Race::Kind kind, ir::Name text) {
  const Object *object = state.find(pointer.object);
  if (object == nullptr)
    return;
  const bool isAccess = kind == Race::Kind::Read || kind == Race::Kind::Write;
  for (const Pending &work : state.streams.pending()) {
    // A flag in mapped memory is there to be polled while the kernel runs.
    const bool isPolled = work.byKernel && object->space == Space::Pinned && loopDepth_ > 0 &&
                          pointer.number.isConstant();
    if (work.object != pointer.object || (kind == Race::Kind::Read && !work.writes) ||
        (isAccess && (isPolled || !touches(state, work, pointer))))
      continue;
    send(Race{kind, object, &work, text}, state);
    state.streams.forget(pointer.object);
    return;
  }
}

void Interpreter::accessFromHost(State &state, const Value &pointer, bool writes, ir::Name text,
                                 ir::Name callee) {
  if (device_ != nullptr) {
    using Kind = KernelAccess::Kind;
    const bool adds = instruction().op == ir::Op::Store && instruction().number != 0;
    const Kind written = adds ? Kind::Accumulate : Kind::Write;
    device_->access(state, pointer, writes ? written : Kind::Read,
                    type(instruction().op != ir::Op::Call ? instruction().type : ir::Name()));
    return;
  }
  const Object *object = state.find(pointer.object);
  const Space space = object != nullptr ? object->space : Space::Unknown;
  // A function for both sides may name a device variable and only ever run on the device.
  if (space == Space::Symbol && !isOnlyForHost_)
    return;
  const bool wasFetched = object != nullptr && object->usedOnDevice > active_->frame->start;
  if ((space != Space::Unknown ? !contracts::isPageable(space) : wasFetched) ||
      pointer.originIf(Origin::Kind::Stranded) != nullptr)
    send(HostAccess{pointer, object, writes, text, callee}, state);
  if (object != nullptr && object->isSizedInDoubt() && instruction().op != ir::Op::Call)
    send(Indexing{object, pointer.number + type(instruction().type)->size, text}, state);
  if (!contracts::isDeviceOnly(space))
    reportRace(state, pointer, writes ? Race::Kind::Write : Race::Kind::Read, text);
}

void Interpreter::useOnDevice(State &state, const Value &pointer, bool isFetched) {
  const Object *object = state.find(pointer.object);
  if (object == nullptr)
    return;
  ledger_.recordCudaUse(*object);
  if (object->space == Space::Device || (isFetched && object->space != Space::Unknown)) {
    state.edit(pointer.object).usedOnDevice = world_.now();
  } else if (isFetched && object->kind == Object::Kind::Unknown && object->family.empty() &&
             !object->probed) {
    Object &fetched = state.edit(pointer.object);
    fetched.usedOnDevice = world_.now();
    fetched.site = site();
  }
}

void Interpreter::release(State &state, const Release &release) {
  Release event = release;
  event.object = state.find(release.pointer.object);
  if (release.pointer.isNull())
    return;
  send(event, state);
  const Object *object = event.object;
  if (object == nullptr)
    return;
  if (!Object::isHostFamily(release.family))
    ledger_.recordCudaUse(*object);
  reportRace(state, release.pointer, Race::Kind::Release, release.text);
  world_.markAccountedFor(release.pointer.object);
  // A lost pointer may be the same symbol for two different pointers.
  const bool isInput = object->kind == Object::Kind::Unknown &&
                       !world_.symbols().isLost(object->exists) &&
                       !Object::isHostFamily(release.family);
  // A helper that asks first may be counting references, and then this path may never be taken.
  const bool isDoubtful = llvm::any_of(state.decisions, [&](const Decision &decision) {
    return (decision.lost || decision.onMode) && !decision.loop &&
           decision.frameStart > object->birth;
  });
  if (isDoubtful || !object->exact || release.pointer.number != 0 ||
      (object->kind != Object::Kind::Allocation && object->kind != Object::Kind::Handle &&
       !isInput)) {
    state.escape(Value::at(release.pointer.object));
    return;
  }
  Object &released = state.edit(release.pointer.object);
  released.released = true;
  released.releaseSite = site();
  released.contents = Contents(Background::unknown(world_.lost()));
}

void Interpreter::endLocal(State &state, ObjectId id) {
  if (!isMain_ || active_->frame->depth > 0)
    reportRace(state, Value::at(id), Race::Kind::ScopeEnd, {});
  if (const Object *local = state.find(id); local != nullptr && local->escaped)
    state.escape(Value::at(id));
  state.remove(id);
}

void Interpreter::collectGarbage(States &states, bool isEnding) {
  // What `main` still holds as it ends goes with the process.
  const bool inMain =
      isMain_ && (isEnding || active_->frame == nullptr || active_->frame->depth == 0);
  const bool isAtExit = inMain && loopDepth_ == 0 && (isEnding || instruction().op != ir::Op::Call);
  bool sent = false;
  for (State &state : states) {
    state.collectGarbage();
    for (const auto &[id, object] : std::exchange(state.lost, {})) {
      if (isAtExit || state.facts.truth(object->exists) == false)
        continue;
      send(Loss{id, object.get()}, state);
      sent = true;
    }
  }
  if (sent)
    endStep(states);
}

Value Interpreter::status() {
  return Value::of(
      callsCanFail_ ? world_.symbols().fresh(Definition::Input, world_.now(), -4, Range::atLeast(0))
                    : 0);
}

void Interpreter::beginCudaCall(State &state, const ir::Call &call, bool usesArguments) {
  if (forbidden_) {
    // Releasing nothing is harmless, and a destructor is often written to do that.
    const bool isIdle =
        forbidden_->kind == ForbiddenCall::Kind::AfterMain &&
        (call.arguments.empty() || !state.has(get(state, call.arguments.front().value).object));
    if (!isIdle)
      send(ForbiddenCall{forbidden_->kind, call.name, forbidden_->cause}, state);
  } else if (state.facts.truth(state.forked) == false) {
    send(ForbiddenCall{ForbiddenCall::Kind::InForkedChild, call.name}, state);
    state.forked = 1;
  }
  state.usedCuda = true;
  for (const ir::Argument &argument : call.arguments)
    if (const Object *object = state.find(get(state, argument.value).object);
        usesArguments && object != nullptr && object->released)
      send(StaleUse{object, call.name, argument.text}, state);
}

void Interpreter::runCallback(const State &state, const Value &function) {
  const Object *object = state.find(function.object);
  const Routine *body = object != nullptr ? object->callee.body : nullptr;
  if (body == nullptr || !body->effects.callsCuda || forbidden_)
    return;
  const llvm::SaveAndRestore inside(
      forbidden_, std::optional(ForbiddenCall{ForbiddenCall::Kind::InCallback, {}, site()}));
  // It runs later, when anything may have changed.
  States later{State(world_)};
  later.front().globals = world_.lost();
  later.front().lineage = state.lineage;
  runWithUnknownArguments(later, *body, {});
}

void Interpreter::destroyGlobals(States states) {
  if (states.empty())
    return;
  const State::Objects objects = states.front().objects();
  for (const auto &[id, object] : llvm::reverse(objects)) {
    // One that used CUDA to start with is destroyed before CUDA shuts down.
    const Variable *variable = object->variable;
    if (variable == nullptr || variable->global->inFunction ||
        (variable->initializer != nullptr && variable->initializer->effects.callsCuda))
      continue;
    const ir::Instruction exit{.op = ir::Op::Destroy, .span = variable->global->span};
    const llvm::SaveAndRestore at(active_->instruction, &exit);
    const llvm::SaveAndRestore after(
        forbidden_, std::optional(ForbiddenCall{ForbiddenCall::Kind::AfterMain, {}, site()}));
    const ObjectId global = id;
    destroy(states, hold(states, [&](State &) { return Value::at(global); }),
            type(variable->global->type));
  }
}

} // namespace cutidy::analysis
