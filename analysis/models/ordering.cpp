// ApiCall: streams, events, graphs and the current device.

#include "analysis/models/api_call.h"

#include "analysis/models/calls.h"
#include "analysis/models/polling.h"
#include "contracts/library.h"

namespace cutidy::analysis {

using contracts::Clause;
using contracts::Key;
using contracts::Side;
using contracts::Space;
using contracts::Term;
using contracts::Verb;

namespace {

/// The term for the stream that a call's work goes into, or null if the call names none.
const Term *streamIn(llvm::ArrayRef<const Clause *> clauses) {
  for (const Clause *clause : llvm::reverse(clauses))
    if (clause->verb == Verb::Copy || clause->verb == Verb::Fill || clause->verb == Verb::Queue)
      return clause->find(clause->verb == Verb::Queue ? Key::Subject : Key::Stream);
  return nullptr;
}

/// The space of one byte of an object. Where a block was registered in part, a byte that is not
/// known to be in that part counts as pageable.
Space spaceAt(const Object &object, const Polynomial &offset, const Facts &facts) {
  if (object.space != Space::Pinned || !object.registered)
    return object.space;
  const Pending part{.offset = object.registered->offset, .bytes = object.registered->bytes};
  return part.uses(offset, object.extent.number, facts) ? Space::Pinned : Space::Heap;
}

Stream streamNamedBy(const Machine &machine, State &state, const Meaning &handle) {
  return machine.queues.streamOf(state, handle.value,
                                 handle.isArgument ? handle.argument->text : ir::Name());
}

} // namespace

Stream ApiCall::streamOf(const Clause &clause, Key key) {
  return streamNamedBy(machine_, state_, value(clause, key));
}

bool ApiCall::entersDriver() const {
  return contract_.cuda && !does(Verb::HostOnly) &&
         world_.program().ownContract(call_.name) == nullptr;
}

/// The parts of its buffers that the call is sure to use. Without `isThorough`, only those that
/// host code can touch before the call is over.
llvm::SmallVector<Pending, 3> ApiCall::usesOf(const Transfer &event, bool isThorough) const {
  llvm::SmallVector<Pending, 3> uses;
  for (const Operand &operand : event.operands) {
    const Object *object = state_.find(operand.pointer.object);
    if (object == nullptr || !object->exact || operand.side == Side::Cpu)
      continue;
    // Pageable memory has been read by the time that the call returns, unless that is captured.
    const Space space = spaceAt(*object, operand.pointer.number, state_.facts);
    const bool isPageable = contracts::isPageable(space);
    const bool concernsHost = space == Space::Pinned || space == Space::Managed ||
                              object->streamOrdered ||
                              (isPageable && operand.writes && event.isCopy);
    const bool concernsOtherWork =
        isPageable ? event.isCopy && state_.streams.isCapturing() : isThorough;
    if (!concernsHost && !concernsOtherWork)
      continue;
    const bool isSparseVector = operand.hasGaps && !operand.strided;
    const Operand *source = event.opposite(operand);
    uses.push_back({.object = operand.pointer.object,
                    .offset = operand.pointer.number,
                    .bytes = isSparseVector ? Polynomial::unknown() : operand.bytes.number,
                    .rows = operand.hasGaps ? 1 : operand.rows,
                    .pitch = operand.pitch.number,
                    // A collective may leave alone a buffer whose size its contract does not give.
                    .writes = operand.writes && (contract_.cuda || operand.bytes.number.isKnown()),
                    .concernsHost = concernsHost,
                    .mayRace = !isPageable,
                    .name = name(),
                    .text = operand.isArgument ? operand.argument->text : ir::Name(),
                    .source = source != nullptr ? source->pointer.object : 0,
                    .sourceOffset = source != nullptr ? source->pointer.number : 0,
                    .site = machine_.site()});
  }
  return uses;
}

void ApiCall::submit(const Transfer &event, const Stream &stream, bool blocksHost) {
  if (!stream.known || stream.isDefault()) {
    Submission submission{.callee = name(), .stream = stream, .blocksHost = blocksHost};
    // A tensor at the host's end of a copy is on the CPU, so no stream has work pending on it.
    for (const Operand &operand : event.operands)
      if (const Object *object = state_.find(operand.pointer.object);
          object != nullptr && (object->tensor == nullptr || operand.side != contracts::Side::Host))
        submission.memory.push_back(object);
    machine_.send(submission, state_);
  }
  llvm::SmallVector<Pending, 3> uses = usesOf(event, machine_.queues.tracks(state_, stream));
  machine_.queues.submit(state_, stream, name(), uses);
}

/// A copy or a memset that takes no stream. The host waits for it unless it stays on the device.
void ApiCall::queueOnDefaultStream(const Transfer &event) {
  const Stream stream = machine_.queues.defaultStream(state_);
  if (!entersDriver()) {
    state_.streams.excuse(std::nullopt);
    state_.streams.finish(stream);
    return;
  }
  submit(event, stream, event.isCopy && event.kind != contracts::CopyKind::DeviceToDevice);
  const bool staysOnDevice = event.operands.size() == (event.isCopy ? 2 : 1) &&
                             llvm::all_of(event.operands, [&](const Operand &operand) {
                               return contracts::isDeviceOnly(state_.spaceOf(operand.pointer));
                             });
  if (!staysOnDevice)
    state_.streams.finish(stream);
}

/// A Thrust algorithm on the device. One whose contract does not queue it may free temporary
/// memory, which waits for every stream.
void ApiCall::queueAlgorithm(const Transfer &event, bool isQueued) {
  const Term policy{.kind = Term::Kind::Policy};
  const Stream stream = streamNamedBy(machine_, state_, reader_.value(&policy));
  submit(event, stream);
  if (!isQueued || !call_.hasPolicy ||
      !machine_.type(call_.arguments.front().ownType)->spelling.text().contains("nosync"))
    machine_.queues.finish(state_, stream, name());
  if (!isQueued)
    state_.streams.finishAll();
}

void ApiCall::queue(const Transfer &event) {
  const Term *named = streamIn(applying_);
  const bool isThrusts =
      llvm::any_of(applying_, [](const Clause *clause) { return clause->side == Side::System; });
  if (isThrusts && (named == nullptr || named->kind == Term::Kind::Policy)) {
    if (llvm::is_contained(llvm::map_range(event.operands, std::mem_fn(&Operand::side)),
                           Side::Device)) {
      queueAlgorithm(event, named != nullptr);
      return;
    }
    named = nullptr;
  }
  if (named == nullptr) {
    // A library that names no stream may wait for any.
    if (event.isCopy || event.isFill)
      queueOnDefaultStream(event);
    else if (llvm::any_of(event.operands, [](const Operand &operand) {
               return operand.writes || operand.side != Side::Any;
             }))
      state_.streams.finishAll();
    return;
  }
  // A handle that may also work on the host, as cuRAND's does, takes its device at its first use.
  if (named->kind == Term::Kind::Member && contract_.find(Verb::HostOnly) == nullptr) {
    const Meaning handle = reader_.value(&named->operands.front());
    machine_.queues.needDevice(state_, {DeviceUse::Kind::Handle, name(),
                                        state_.find(handle.value.object), textOf(handle)});
  }
  const Stream stream = streamNamedBy(machine_, state_, reader_.value(named));
  const bool isPair = event.isCopy && event.operands.size() == 2;
  if (isPair && !state_.streams.isCapturing() &&
      contracts::staysOnHost(event.kind, state_.spaceOf(event.operands[1].pointer),
                             state_.spaceOf(event.operands[0].pointer))) {
    state_.streams.finish(stream);
    return;
  }
  submit(event, stream);
  // Today's drivers finish a copy into pageable memory before they return.
  if (event.isCopy && !state_.streams.isCapturing() &&
      llvm::any_of(event.operands, [&](const Operand &operand) {
        const Space space = state_.spaceOf(operand.pointer);
        return operand.writes && (contracts::isPageable(space) ||
                                  (space == Space::Unknown && operand.side != Side::Device));
      }))
    state_.streams.excuse(stream);
}

void ApiCall::allocateInOrder(ObjectId id, const Stream &stream) {
  Object &object = state_.edit(id);
  object.home = stream.id;
  // The memory is on its stream's device, which for a default stream is the current one. A pool
  // that the call names may be on any device, and gives memory of unknown space.
  if (object.space != Space::Device || !stream.known) {
    object.device = Polynomial::unknown();
  } else if (!stream.isDefault()) {
    const Object *owner = state_.find(static_cast<ObjectId>(stream.id));
    object.device = owner != nullptr ? owner->device : Polynomial::unknown();
  }
  Pending use{.kind = Pending::Kind::Allocation,
              .object = id,
              .writes = true,
              .name = name(),
              .site = machine_.site()};
  machine_.queues.submit(state_, stream, name(), use);
}

/// Memory that is freed in the order of its own stream races with other streams' use of it. If it
/// is freed on another stream, the release is at fault, and `Lifetimes::release` reports that.
void ApiCall::releaseInOrder(const Meaning &released, const Stream &stream) {
  const ObjectId id = released.value.object;
  const Object *object = state_.find(id);
  const bool isAtHome = object != nullptr && object->streamOrdered && object->home == stream.id;
  llvm::SmallVector<Pending, 1> uses;
  if (isAtHome && object->exact)
    uses.push_back({.kind = Pending::Kind::Release,
                    .object = id,
                    .writes = true,
                    .name = name(),
                    .text = textOf(released),
                    .site = machine_.site()});
  machine_.queues.submit(state_, stream, name(), uses);
  if (state_.streams.isCapturing() && object != nullptr)
    state_.edit(id).inGraph = true;
  if (isAtHome || llvm::all_of(state_.streams.pending(), [&](const Pending &work) {
        return work.object != id || !work.concernsHost ||
               state_.streams.order().precedes(work.ticket, stream);
      }))
    state_.streams.forget(id);
}

/// A graph's handle keeps the number of its capture as its `flags`, which contracts can pass on.
void ApiCall::capture(const Clause &clause) {
  const Stream stream = streamOf(clause, Key::Subject);
  if (value(clause, Key::Value).value.number != 0) {
    const std::int64_t mode = value(clause, Key::Kind).value.number.constant().value_or(-1);
    machine_.queues.beginCapture(
        state_, stream,
        mode == 0 || mode == 1 ? static_cast<Capture::Mode>(mode) : Capture::Mode::Relaxed, name());
  } else {
    const Step graph = machine_.queues.endCapture(state_, stream, name());
    if (const Value made = value(clause, Key::End).value; state_.has(made.object)) {
      state_.store(propertyOf(made, "flags"), pointerSize, Value::of(graph));
      // A capture that was not followed may have added to a graph that the program already has.
      if (graph == 0)
        state_.escape(made);
    }
  }
  renewGraphMemory(state_);
}

void ApiCall::replay(const Clause &clause) {
  const Value handle = value(clause, Key::Subject).value;
  const Polynomial graph =
      state_.has(handle.object) ? state_.load(propertyOf(handle, "flags"), pointerSize).number : 0;
  renewGraphMemory(state_);
  machine_.queues.replay(state_, handle, static_cast<Step>(graph.constant().value_or(0)),
                         streamOf(clause, Key::Stream), name());
  forgetDeviceWrites(state_);
}

void ApiCall::readElapsed(const Clause &clause) {
  const Meaning stop = value(clause, Key::Subject);
  const Meaning start = value(clause, Key::Value);
  if (const Object *first = state_.find(start.value.object))
    machine_.queues.needDevice(state_,
                               {DeviceUse::Kind::Elapsed, name(), state_.find(stop.value.object),
                                textOf(stop), first, textOf(start)});
  // A program that polls for the time has waited for the event once it gets an answer.
  if (handlesNotReady(*machine_.active->routine, machine_.instruction()))
    machine_.queues.finishEvent(state_, stop.value, name());
  else
    machine_.lifetimes.reportRace(state_, stop.value, Race::Kind::Elapsed, textOf(stop));
}

void ApiCall::finish(const Clause &clause) {
  const Meaning subject = value(clause, Key::Subject);
  const Object *object = state_.find(subject.value.object);
  const std::string_view family =
      object != nullptr && !object->family.empty()
          ? object->family
          : contracts::familyOfHandle(world_.program().elementOf(subject.type)->key.text());
  if (family == "event")
    machine_.queues.finishEvent(state_, subject.value, name());
  else
    machine_.queues.finish(state_, streamOf(clause, Key::Subject), name());
}

void ApiCall::order(const Clause &clause) {
  const Meaning subject = value(clause, Key::Subject);
  Queues &queues = machine_.queues;
  switch (clause.verb) {
  case Verb::Finish:
    finish(clause);
    break;
  case Verb::FinishAll:
    queues.finishDevice(state_, name());
    break;
  case Verb::Record:
    queues.record(state_, subject.value, textOf(subject), streamOf(clause, Key::Stream), name());
    break;
  case Verb::Await:
    queues.await(state_, streamOf(clause, Key::Subject), value(clause, Key::Value).value, name());
    break;
  case Verb::Elapsed:
    readElapsed(clause);
    break;
  case Verb::Capture:
    capture(clause);
    break;
  case Verb::Replay:
    replay(clause);
    break;
  case Verb::Current:
    // Which device a context is on is not known.
    assign(
        *clause.find(Key::Subject),
        Value::of(contextIn(state_.device) == 0 ? state_.device : world_.lost(undescribed(), 3)));
    break;
  case Verb::Callback:
    // Programs often wait for a callback by their own means, such as a condition variable, so it
    // counts as a full synchronisation.
    state_.streams.finishAll();
    machine_.calls.runCallback(state_, subject.value, value(clause, Key::Value).value);
    break;
  default:
    break;
  }
}

} // namespace cutidy::analysis
