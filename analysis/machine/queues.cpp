#include "analysis/machine/queues.h"

#include "analysis/machine/machine.h"

#include <llvm/Support/xxhash.h>

namespace cutidy::analysis {

using Misuse = CaptureMisuse::Kind;

namespace {

/// The one object that a handle surely names, or null.
const Object *soleObject(const State &state, const Value &handle) {
  const Object *object = state.find(handle.object);
  return object != nullptr && object->exact && !handle.maybeNull &&
                 !state.world().symbols().isLost(object->exists)
             ? object
             : nullptr;
}

bool mayCollide(const Pending &earlier, const Pending &later) {
  return earlier.object == later.object && earlier.mayRace && (earlier.writes || later.writes);
}

} // namespace

Value propertyOf(const Value &handle, llvm::StringRef name) {
  constexpr std::uint64_t places = 1U << 24U;
  return Value::at(handle.object)
      .plus(static_cast<std::int64_t>(llvm::xxh3_64bits(name) % places) * pointerSize);
}

Stream Queues::streamOf(State &state, const Value &handle, ir::Name text) const {
  Stream stream;
  if (handle.object == 0) {
    // `cudaStreamLegacy` is 1 and `cudaStreamPerThread` is 2.
    stream.known = handle.number.isConstant();
    if (handle.number == 2 ||
        (handle.number == 0 && machine_.active->routine->function->hasPerThreadStream))
      stream.id = Stream::perThread;
    if (handle.number != 0)
      stream.text = ir::Name(handle.number == 1 ? "cudaStreamLegacy" : "cudaStreamPerThread");
    return stream;
  }
  const Object *object = soleObject(state, handle);
  stream.known = object != nullptr;
  stream.id = handle.object;
  stream.text = text;
  stream.isDistinct = stream.known && object->kind == Object::Kind::Handle;
  // A stream passed in by an unknown caller could be the default stream, so it counts as blocking.
  const Polynomial flags = stream.isDistinct
                               ? state.load(propertyOf(handle, "flags"), pointerSize).number
                               : Polynomial::unknown();
  stream.hasKnownFlags = flags.isConstant();
  stream.isBlocking = flags != 1;
  return stream;
}

bool Queues::tracks(const State &state, const Stream &stream) const {
  return state.streams.canRace(stream) || machine_.program().everDoes(contracts::Verb::AtOnce);
}

/// A misuse invalidates the capture, so nothing after it is reported.
void Queues::misuse(State &state, CaptureMisuse event) {
  event.capture = state.streams.capture();
  event.thread = machine_.thread;
  machine_.send(event, state);
  state.streams.finishAll();
}

void Queues::useStream(State &state, const Stream &stream, ir::Name callee) {
  const Capture *capture = state.streams.capture();
  if (capture == nullptr || !stream.known || stream.id != Stream::legacy)
    return;
  // A program that captures the per-thread stream is most likely built with that as its default.
  if (capture->members.front().stream.isDefault())
    state.streams.finishAll();
  else if (llvm::any_of(capture->members, [](const Capture::Member &member) {
             return member.stream.isBlocking && member.stream.hasKnownFlags;
           }))
    misuse(state, {Misuse::LegacyUsed, callee});
}

void Queues::submit(State &state, const Stream &stream, ir::Name callee,
                    llvm::MutableArrayRef<Pending> uses) {
  useStream(state, stream, callee);
  Streams &streams = state.streams;
  if (uses.empty() && streams.pending().empty() && streams.capture() == nullptr)
    return;
  const contracts::Ticket ticket = streams.enqueue(stream, machine_.site());
  const Capture *capture = streams.capture();
  const Step graph = capture != nullptr && capture->has(stream) ? capture->since : 0;
  const bool isComparable =
      stream.known && stream.isDistinct && (capture != nullptr || !streams.isCapturing());
  for (Pending &use : uses) {
    use.stream = stream;
    use.ticket = ticket;
    use.since = state.world().now();
    for (const Pending &earlier : graph != 0 ? streams.captured() : streams.pending())
      if (isComparable && earlier.graph == graph && earlier.stream.isDistinct &&
          mayCollide(earlier, use) && !streams.order().precedes(earlier.ticket, stream))
        machine_.send(Conflict{state.find(use.object), &earlier, &use}, state);
  }
  for (Pending &use : uses)
    if (use.kind != Pending::Kind::Release)
      streams.add(std::move(use));
}

void Queues::useAtOnce(State &state, llvm::MutableArrayRef<Pending> uses) {
  for (const Pending &use : uses)
    for (const Pending &earlier : state.streams.pending())
      if (mayCollide(earlier, use))
        machine_.send(Conflict{state.find(use.object), &earlier, &use, /*isOnHost=*/true}, state);
}

void Queues::record(State &state, const Value &event, ir::Name text, const Stream &stream,
                    ir::Name callee) {
  if (stream.known && stream.isDefault())
    machine_.send(Submission{.callee = callee, .stream = stream}, state);
  // An unknown event could stand for any work, so using one counts as waiting for all of it.
  const Object *object = soleObject(state, event);
  if (object == nullptr) {
    state.streams.finishAll();
    return;
  }
  if (stream.known && stream.isDistinct)
    needDevice(state, {DeviceUse::Kind::Record, callee, object, text,
                       stream.isDefault() ? nullptr : state.find(static_cast<ObjectId>(stream.id)),
                       stream.text});
  useStream(state, stream, callee);
  state.streams.record({.kind = Pending::Kind::Event,
                        .object = event.object,
                        .concernsHost = true,
                        .site = machine_.site(),
                        .since = state.world().now(),
                        .stream = stream});
}

void Queues::await(State &state, const Stream &stream, const Value &event, ir::Name callee) {
  state.hasWaited = true;
  const Object *object = soleObject(state, event);
  if (object == nullptr) {
    state.streams.finishAll();
    return;
  }
  // An event from an unknown caller may be another name for one that was recorded here.
  if (object->kind != Object::Kind::Handle)
    state.streams.excuse(std::nullopt);
  useStream(state, stream, callee);
  state.streams.await(stream, event.object);
}

void Queues::finishEvent(State &state, const Value &event, ir::Name callee) {
  const Object *object = soleObject(state, event);
  const Capture *capture = state.streams.capture();
  if (capture != nullptr && llvm::is_contained(capture->events, event.object))
    misuse(state, {Misuse::Waits, callee});
  else if (object == nullptr)
    state.streams.finishAll();
  else if (object->kind != Object::Kind::Handle)
    state.streams.excuse(std::nullopt);
  state.streams.finishEvent(event.object);
}

void Queues::finish(State &state, const Stream &stream, ir::Name callee) {
  if (const Capture *capture = state.streams.capture(); capture != nullptr && capture->has(stream))
    misuse(state, {Misuse::Waits, callee});
  useStream(state, stream, callee);
  if (stream.known && stream.isDefault())
    machine_.send(Submission{.callee = callee, .stream = stream, .blocksHost = true}, state);
  else
    state.hasWaited = true;
  state.streams.finish(stream);
}

void Queues::finishDevice(State &state, ir::Name callee) {
  if (const Capture *capture = state.streams.capture();
      capture != nullptr && capture->device == state.device)
    misuse(state, {Misuse::WaitsForDevice, callee});
  state.hasWaited = true;
  state.streams.finishAll();
}

void Queues::allocateAtOnce(State &state, ir::Name callee) {
  const Capture *capture = state.streams.capture();
  if (capture != nullptr &&
      (capture->mode == Capture::Mode::Global ||
       (capture->mode == Capture::Mode::ThreadLocal && !machine_.thread.span.file)))
    misuse(state, {Misuse::Allocates, callee});
}

void Queues::beginCapture(State &state, const Stream &stream, Capture::Mode mode, ir::Name callee) {
  // Stream 0 may be the per-thread stream by a flag that is not seen, so only the handle 1 counts.
  if (stream.known && stream.id == Stream::legacy && stream.text)
    misuse(state, {Misuse::LegacyCaptured, callee});
  Stream origin = stream;
  origin.known &= stream.id != Stream::legacy && !machine_.thread.span.file;
  state.streams.beginCapture({.mode = mode,
                              .site = machine_.site(),
                              .since = state.world().now(),
                              .device = state.device,
                              .members = {{origin}}});
}

/// Finds work on the default stream that shares memory with the graph, and that nothing waits for.
void Queues::reportEscapes(State &state, const Capture &capture, ir::Name callee) {
  for (const Pending &work : state.streams.pending())
    if (work.since > capture.since && work.stream.isDefault() &&
        llvm::any_of(state.streams.captured(), [&](const Pending &node) {
          return node.graph == capture.since && mayCollide(work, node);
        }))
      machine_.send(CaptureMisuse{Misuse::Escapes, callee, &capture, nullptr, &work}, state);
}

Step Queues::endCapture(State &state, const Stream &stream, ir::Name callee) {
  const Capture *capture = state.streams.capture();
  Step graph = 0;
  if (capture != nullptr && stream.known && stream.id == capture->members.front().stream.id &&
      (!machine_.thread.span.file || capture->mode == Capture::Mode::Relaxed)) {
    graph = capture->since;
    reportEscapes(state, *capture, callee);
    const auto *unjoined = llvm::find_if(capture->members, [&](const Capture::Member &member) {
      return !state.streams.order().precedes(member.lastWork, stream);
    });
    if (unjoined != capture->members.end())
      misuse(state, {.kind = Misuse::Unjoined, .callee = callee, .member = unjoined});
  } else if (capture != nullptr && stream.known && capture->has(stream)) {
    misuse(state, {Misuse::EndsElsewhere, callee});
  }
  state.streams.endCapture();
  return graph;
}

void Queues::replay(State &state, const Value &handle, Step graph, const Stream &stream,
                    ir::Name callee) {
  // A graph that is not known may hold waits for any event, and records of any.
  if (graph == 0 || soleObject(state, handle) == nullptr) {
    state.streams.finishAll();
    return;
  }
  llvm::SmallVector<Pending, 4> uses;
  for (const Pending &node : state.streams.captured()) {
    if (node.graph != graph)
      continue;
    const Object *object = state.find(node.object);
    if (node.goneAt.span.file)
      machine_.send(CaptureMisuse{.kind = Misuse::MemoryGone, .callee = callee, .work = &node},
                    state);
    else if (object != nullptr && !object->inGraph)
      uses.push_back(node);
  }
  // Launches of one executable graph run in order, as if each waited for an event of the last.
  state.streams.await(stream, handle.object);
  submit(state, stream, callee, uses);
  state.streams.record({.kind = Pending::Kind::Event, .object = handle.object, .stream = stream});
}

void Queues::needDevice(const State &state, DeviceUse use) {
  const auto isPlaced = [](const Object *object) {
    return object != nullptr && object->exact && !object->maker.empty() && object->device.isKnown();
  };
  use.thread = machine_.thread;
  if (isPlaced(use.object) && (use.partner == nullptr || isPlaced(use.partner)) &&
      use.object->device != (use.partner != nullptr ? use.partner->device : state.device))
    machine_.send(use, state);
}

} // namespace cutidy::analysis
