#include "runtime/rules/stream_rules.h"

#include "contracts/check_names.h"

#include <driver_types.h>

#include <algorithm>

namespace cutidy::runtime {
namespace {

namespace checks = check_names;

/// Whether the first row of `other` starts in one of the rows of `use`.
bool startsIn(const BlockUse &use, const BlockUse &other) {
  const std::size_t into = other.start - use.start;
  if (other.start < use.start)
    return false;
  return use.rows > 1 ? into / use.pitch < use.rows && into % use.pitch < use.width
                      : into < use.width;
}

/// The same copy or memset on two streams stores the same, as in a benchmark.
bool collide(const BlockUse &earlier, const BlockUse &later) {
  const bool storeAlike = earlier.writes && later.writes && earlier.start == later.start &&
                          earlier.source == later.source;
  return (earlier.writes || later.writes) && !storeAlike &&
         (startsIn(earlier, later) || startsIn(later, earlier));
}

/// The runtime and driver APIs use the same numbers for these statuses.
const char *captureFaultOf(int status) {
  switch (status) {
  case cudaErrorStreamCaptureUnsupported:
    return "is not allowed while a stream is being captured";
  case cudaErrorStreamCaptureInvalidated:
    return "finds that an earlier call has invalidated the capture";
  case cudaErrorStreamCaptureMerge:
    return "would merge two captures";
  case cudaErrorStreamCaptureUnmatched:
    return "is not on the stream that began the capture";
  case cudaErrorStreamCaptureUnjoined:
    return "ends a capture before a forked stream has rejoined it";
  case cudaErrorStreamCaptureIsolation:
    return "makes a dependency across the edge of a capture";
  case cudaErrorStreamCaptureImplicit:
    return "uses the default stream while a blocking stream is being captured";
  case cudaErrorCapturedEvent:
    return "is given an event that was only captured";
  case cudaErrorStreamCaptureWrongThread:
    return "is not in the thread that began the capture";
  default:
    return nullptr;
  }
}

} // namespace

void StreamRules::recordSuccess(const Call &call) {
  StreamOrder &streams = shadow_.streams;
  const auto streamAt = [&](std::size_t position) {
    return streams.resolve(call.word(position), call.api().isPerThread);
  };
  switch (call.api().role) {
  case Role::MakeHandle:
    streams.add(load<Address>(call.word(0)), call.context);
    break;
  case Role::MakeStreamWithFlags:
    streams.add(load<Address>(call.word(0)), call.context,
                (load<unsigned>(addressOf(call.arguments()) + sizeof(Address)) &
                 cudaStreamNonBlocking) == 0);
    break;
  case Role::DestroyHandle:
    streams.remove(call.word(0));
    break;
  case Role::Record:
    streams.order().record(call.word(0), streamAt(1));
    break;
  case Role::Await:
    // An event that was not seen to be made may have been recorded unseen too.
    if (streams.contextOf(call.word(1)) == nullptr)
      streams.order().finishAll();
    streams.order().await(streamAt(0), call.word(1));
    break;
  case Role::EventWait:
    if (streams.contextOf(call.word(0)) == nullptr)
      streams.order().finishAll();
    streams.order().finishEvent(call.word(0));
    break;
  case Role::StreamWait:
    streams.order().finishStream(streamAt(0));
    break;
  default:
    streams.order().finishAll();
  }
}

StreamUse StreamRules::enqueue(const Call &call, Stream stream, std::string_view function) {
  StreamUse use =
      shadow_.streams.enqueue(shadow_.streams.resolve(stream, call.api().isPerThread), function);
  if (shadow_.captures == 0)
    return use;
  if (reporter_.wantsSuspicions() && use.stream.id == contracts::Stream::legacy)
    reporter_.suspect(
        {checks::streamCapture, concat(function, " runs on the default stream during a capture")});
  use.ticket = {};
  return use;
}

void StreamRules::remember(Block &block, const BlockUse &use) const {
  constexpr std::size_t mostUses = 16;
  std::erase_if(block.uses, [&](const BlockUse &old) {
    return shadow_.streams.isFinished(old.work) ||
           (old.work.stream == use.work.stream && old.trace == use.trace && old.start == use.start);
  });
  if (block.uses.size() == mostUses)
    block.uses.erase(block.uses.begin());
  block.uses.push_back(use);
}

void StreamRules::suspect(const BlockUse &earlier, const BlockUse &later) {
  reporter_.suspect({checks::streamRace,
                     concat(later.work.function, " is given the same block as ",
                            earlier.work.function, " on another stream, and nothing orders them"),
                     {{"that is queued here", earlier.trace}}});
}

void StreamRules::useBytes(Call &call, const StreamUse &use, Block &block, const Buffer &buffer) {
  if (shadow_.streams.isFinished(use) || !shadow_.streams.canRace(use.stream) || buffer.width == 0)
    return;
  const auto source = std::ranges::find(call.buffers(), false, &Buffer::writes);
  const BlockUse now{.work = use,
                     .trace = reporter_.here(),
                     .start = buffer.start(),
                     .width = buffer.width,
                     .rows = buffer.pitch.value_or(0) != 0 && !buffer.hasGaps ? buffer.rows : 1,
                     .pitch = buffer.pitch.value_or(0),
                     .source = source != call.buffers().end() ? source->start() : 0,
                     .writes = buffer.writes};
  for (const BlockUse &earlier : block.uses) {
    if (shadow_.streams.precedes(earlier.work, use))
      continue;
    if (earlier.width == 0)
      suspect(earlier, now);
    else if (collide(earlier, now))
      reporter_.blame(
          call, {.check = checks::streamRace,
                 .message = concat(use.function, now.writes ? " writes" : " reads", " memory that ",
                                   earlier.work.function, " may still be ",
                                   earlier.writes ? "writing" : "reading", " on another stream"),
                 .notes = {{"that is queued here, and nothing orders the two", earlier.trace}},
                 .proviso = Proviso::OwnCall});
  }
  remember(block, now);
}

void StreamRules::useBlock(const StreamUse &use, Block &block) {
  if (!reporter_.wantsSuspicions() || shadow_.streams.isFinished(use))
    return;
  const BlockUse now{.work = use, .trace = reporter_.here()};
  for (const BlockUse &earlier : block.uses)
    if (!shadow_.streams.precedes(earlier.work, use))
      suspect(earlier, now);
  remember(block, now);
}

void StreamRules::explainFailure(Call &call, std::optional<Stream> stream) {
  const Api &api = call.api();
  const std::string subject = stream ? kernelText(call.kernelName) : api.name;
  if (const char *fault = captureFaultOf(call.status)) {
    // Every later call in a broken capture fails too.
    const bool followsOn = call.status == cudaErrorStreamCaptureInvalidated && hasBrokenCapture_;
    hasBrokenCapture_ = true;
    call.explained = call.explained || followsOn;
    reporter_.blame(call, {.check = checks::streamCapture,
                           .message = concat(subject, " ", fault),
                           .proviso = Proviso::OwnCall});
    return;
  }
  if (call.status != cudaErrorInvalidResourceHandle || (!stream && api.role != Role::Record))
    return;
  const StreamOrder &streams = shadow_.streams;
  const void *own = streams.contextOf(stream.value_or(call.word(0)));
  const void *other =
      stream || isDefaultStream(call.word(1)) ? call.context : streams.contextOf(call.word(1));
  if (own != nullptr && other != nullptr && own != other)
    reporter_.blame(
        call,
        {.check = checks::wrongDevice,
         .message = concat(
             subject, stream ? " is launched on a stream of another device or context"
                             : " is given an event and a stream of different devices or contexts"),
         .proviso = Proviso::OwnCall});
}

} // namespace cutidy::runtime
