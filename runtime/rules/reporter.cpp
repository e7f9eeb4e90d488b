#include "runtime/rules/reporter.h"

#include "contracts/check_names.h"

#include <utility>

namespace cutidy::runtime {
namespace {

Trace traceOf(const SavedTrace &saved) {
  Trace trace;
  for (const Address instruction : saved)
    trace.frames.at(trace.size++) = {instruction, 0, 0};
  return trace;
}

} // namespace

Stack Reporter::stackOf(const Trace &trace) {
  shadow_.refresh();
  Stack stack;
  for (const Trace::Frame &frame : std::span(trace.frames.data(), trace.size)) {
    const Module *module = shadow_.modules.find(frame.instruction);
    stack.push_back({module != nullptr ? module->path : "",
                     frame.instruction - (module != nullptr ? module->bias : 0), frame.stackPointer,
                     frame.framePointer});
  }
  return stack;
}

Stack Reporter::stackOf(const SavedTrace &trace) {
  return stackOf(traceOf(trace));
}

std::uint32_t Reporter::takeCounter() {
  const std::uint32_t counter = ++tally_.countersTaken;
  return counter < tally_.repeats.size() ? counter : 0;
}

Event Reporter::eventFor(const Fault &fault, const Trace &trace) {
  Event event{.check = std::string(fault.check),
              .message = fault.message,
              .stack = stackOf(trace),
              .buffer = fault.buffer,
              .proviso = fault.proviso};
  for (const Note &note : fault.notes)
    event.remarks.push_back({note.message, note.trace != nullptr ? stackOf(*note.trace) : Stack{}});
  return event;
}

void Reporter::suspect(const Fault &fault) {
  const Trace trace = captureTrace();
  if (!suspected_.emplace(traces.save(trace), fault.notes.empty() ? nullptr : fault.notes[0].trace)
           .second)
    return;
  Event event = eventFor(fault, trace);
  event.kind = EventKind::Suspicion;
  send_(event);
}

void Reporter::report(const Fault &fault, const Trace &trace) {
  // Avoid follow-on reports of uninitialised reads of what the faulty call should have written.
  shadow_.assumeAllWritten();
  hasReported_ = hasReported_ || fault.check != check_names::apiError;
  const auto [entry, isNew] = counters_.try_emplace({fault.check, traces.save(trace)});
  if (isNew)
    entry->second = takeCounter();
  ++tally_.repeats.at(entry->second);
  if (!isNew)
    return;
  Event event = eventFor(fault, trace);
  event.counter = entry->second;
  send_(event);
}

void Reporter::report(const Fault &fault, const SavedTrace &trace) {
  report(fault, traceOf(trace));
}

void Reporter::blame(Call &call, const Fault &fault) {
  if (!std::exchange(call.explained, true))
    report(fault);
}

void Reporter::blameUseAfterRelease(Call &call, Block &block, const Fault &fault) {
  if (std::exchange(call.explained, true))
    return;
  const Trace trace = captureTrace();
  if (block.blamed == nullptr)
    block.blamed = traces.save(trace);
  if (block.blamed == traces.save(trace))
    report(fault, trace);
}

std::optional<HostBuffer> Reporter::hostBuffer(Address address, std::size_t bytes) {
  const Space space = shadow_.locate(address).space;
  if (space != Space::Stack && space != Space::Static)
    return std::nullopt;
  HostBuffer buffer{.address = address, .bytes = bytes};
  const Address word = tryReadWord(address).value_or(0);
  if (const Region pointee = shadow_.locate(word); pointee.space != Space::Unknown)
    buffer.pointeeBytes = std::max<std::size_t>(pointee.roomAt(word), 1);
  if (const Module *module = shadow_.modules.find(address)) {
    buffer.module = module->path;
    buffer.address -= module->bias;
  }
  return buffer;
}

void Reporter::askAbout(const Call &call, const Buffer &buffer, bool pointerLost) {
  // Skip repeats before unwinding, which costs more than a small copy. The same range, passed to
  // the same function at the same stack depth, is almost surely the same variable, unless it holds
  // a pointer in one call and not in the other.
  const bool holdsAddress = shadow_.pointeeOf(buffer.address).space != Space::Unknown;
  std::uint64_t key = (pointerLost ? 1U : 0U) | (holdsAddress ? 2U : 0U);
  for (const std::uint64_t part :
       {buffer.start(), buffer.extent(), addressOf(call.arguments()), addressOf(&call.api())})
    key = ((key ^ part) * 0x9E3779B97F4A7C15U) ^ (key >> 32U);
  Question &recent = recentQuestions_.at((key >> 32U) % recentQuestions_.size());
  if (recent.key == key) {
    ++tally_.repeats.at(recent.counter);
    return;
  }
  recent = {key, 0};
  const Trace trace = captureTrace();
  constexpr unsigned mostFromOneStack = 32;
  if (unsigned &asked = questionsFrom_[traces.save(trace)]; asked < mostFromOneStack)
    ++asked;
  else
    return;
  Event event{.kind = EventKind::HostAccess,
              .message = accessText(call, buffer),
              .stack = stackOf(trace),
              .buffer = hostBuffer(buffer.start(), buffer.extent()),
              .counter = recent.counter = takeCounter()};
  ++tally_.repeats.at(event.counter);
  if (event.buffer)
    event.buffer->pointerLost = pointerLost;
  send_(event);
}

void Reporter::noteReached() {
  if (!tally_.settings.traceCalls)
    return;
  if (const SavedTrace *trace = here(); reached_.insert(trace).second)
    send_({.kind = EventKind::Reached, .stack = stackOf(*trace)});
}

void Reporter::noteReduction(std::string result) {
  ++tally_.reductionsVerified;
  if (tally_.settings.traceCalls)
    send_({.kind = EventKind::Reduction, .message = std::move(result)});
}

} // namespace cutidy::runtime
