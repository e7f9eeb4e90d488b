#include "runtime/rules/buffer_rules.h"

#include "contracts/check_names.h"
#include "contracts/fill_value.h"

#include <driver_types.h>

#include <algorithm>
#include <array>

namespace cutidy::runtime {
namespace {

using contracts::Side;
namespace checks = check_names;

std::string_view endOf(const Call &call, const Buffer &buffer) {
  if (call.isCopy())
    return buffer.writes ? "destination" : "source";
  return buffer.writes ? "output" : "input";
}

std::string directionText(const Call &call, const Buffer &buffer, Space space) {
  const std::optional<contracts::CopyKind> kind = call.copyKind();
  return concat(kind ? spelling(*kind) : call.api().name, " expects its ", endOf(call, buffer),
                " on the ", buffer.side == Side::Device ? "device" : "host", ", but it is ",
                describe(space));
}

const Buffer *findBuffer(const Call &call, bool writes) {
  const auto found = std::ranges::find(call.buffers(), writes, &Buffer::writes);
  return found == call.buffers().end() ? nullptr : &*found;
}

/// Whether `cudaMemset`, which uses only the low byte, loses nothing of the value: it fits in a
/// byte, or is one byte repeated.
bool isOneByte(std::int32_t value) {
  return (value >= INT8_MIN && value <= UINT8_MAX) || contracts::spellsOutRepeat(value, 1);
}

} // namespace

void BufferRules::checkBeforehand(Call &call) {
  if (const BoundClause *fill = call.api().find(contracts::Verb::Fill))
    checkFill(call, *fill);
  for (const Buffer &buffer : call.buffers())
    if (buffer.extent() != 0 && buffer.side != Side::Symbol)
      checkDirection(call, buffer, shadow_.locate(buffer.address));
  for (const Buffer &buffer : call.buffers()) {
    if (buffer.extent() == 0 || buffer.side == Side::Symbol)
      continue;
    const Region region = shadow_.locate(buffer.address);
    checkPitch(call, buffer, region);
    if (call.explained || buffer.side == Side::Device || !isPageable(region.space))
      continue;
    if (region.space == Space::Heap)
      checkOverflow(call, buffer, region);
    else
      reporter_.askAbout(call, buffer, false);
    if (region.space != Space::Heap && buffer.writes && buffer.extent() == sizeof(Address))
      call.overwritesPointer = shadow_.pointeeOf(buffer.address).space != Space::Unknown;
  }
}

void BufferRules::checkDirection(Call &call, const Buffer &buffer, const Region &region) {
  if (buffer.side == Side::Host && region.isLiveBlock() && isDeviceOnly(region.space))
    reporter_.blame(call, {.check = checks::copyDirection,
                           .message = directionText(call, buffer, region.space),
                           .notes = historyOf(region, buffer.address),
                           .proviso = Proviso::OwnCall});
}

void BufferRules::checkPitch(Call &call, const Buffer &buffer, const Region &region) {
  const auto blame = [&](const std::string &message) {
    reporter_.blame(call, {checks::pitch, message, historyOf(region, buffer.address)});
  };
  const std::size_t pitch = buffer.pitch.value_or(0);
  if (buffer.pitch && pitch < buffer.width && (buffer.rows > 1 || call.status != 0))
    blame(concat("the ", endOf(call, buffer), " of ", call.api().name, " has rows of ",
                 bytesText(buffer.width), " but a pitch of ", bytesText(pitch)));

  const Block *block = region.isLiveBlock() ? region.block : nullptr;
  if (block == nullptr || block->pitch <= block->width || block->size == block->pitch)
    return;
  if (pitch == block->width && buffer.rows > 1)
    blame(concat("the ", endOf(call, buffer), " of ", call.api().name, " is given a pitch of ",
                 bytesText(pitch), ", but was allocated with a pitch of ", block->pitch));
  // Report pitched memory accessed as `width * rows` dense bytes, unless that size is also a whole
  // number of padded rows, which may be deliberate.
  const std::size_t denseBytes = block->width * (block->size / block->pitch);
  if (!buffer.pitch && buffer.start() == block->start && buffer.extent() == denseBytes &&
      denseBytes % block->pitch != 0)
    blame(concat(accessText(call, buffer), " pitched memory as if it were dense: its rows of ",
                 bytesText(block->width), " lie ", block->pitch, " apart"));
}

void BufferRules::checkOverflow(Call &call, const Buffer &buffer, const Region &region) {
  const std::size_t room = region.roomAt(buffer.start());
  if (region.size == 0 || buffer.extent() <= room)
    return;
  const std::string excess = concat(accessText(call, buffer), " ", describe(region.space), " ");
  // The address of a pointer member was passed, as in `&image->pixels`, and the memory that the
  // member points to would have been large enough.
  if (region.space == Space::Heap && room >= sizeof(Address) &&
      shadow_.pointeeOf(buffer.address).roomAt(load<Address>(buffer.address)) >= buffer.extent())
    reporter_.blame(call, {checks::addressOfPointer,
                           excess + "that holds a pointer, not to the memory that it points to",
                           historyOf(region, buffer.start())});
  reporter_.blame(call, {checks::bufferOverflow, concat(excess, "that has room for ", room),
                         historyOf(region, buffer.start())});
}

void BufferRules::checkFill(Call &call, const BoundClause &fill) {
  const Buffer *buffer = findBuffer(call, true);
  // Skip the driver's memsets, such as `cuMemsetD32`: their value parameter is as wide as what they
  // write, so it is never truncated.
  if (buffer == nullptr || call.api().isDriver)
    return;
  const auto value = static_cast<std::int32_t>(call.value(fill.subject).value_or(0));
  const Region region = shadow_.locate(buffer->address);
  const auto asCount = static_cast<std::size_t>(value);
  std::string message;
  if (buffer->width == 0 && value > 0 &&
      (!isOneByte(value) || (asCount == region.roomAt(buffer->address) && value != 0xFF)))
    message = concat(call.api().name, " sets 0 bytes to ", value, "; value and count are swapped");
  else if (!isOneByte(value))
    message = concat(call.api().name, " is given ", value, ", but fills each byte with ",
                     hexText(asCount & 0xFFU));
  if (!message.empty())
    reporter_.blame(call, {.check = checks::memsetValue,
                           .message = message,
                           .notes = historyOf(region, buffer->address),
                           .proviso = Proviso::OwnCall});
}

void BufferRules::explainFailure(Call &call) {
  for (const Buffer &buffer : call.buffers()) {
    if (buffer.side == Side::Symbol) {
      explainSymbol(call, buffer);
      continue;
    }
    if (buffer.extent() == 0)
      continue;
    shadow_.refresh();
    const Region region = shadow_.locate(buffer.address);
    checkPitch(call, buffer, region);
    if (region.block != nullptr && region.block->freed)
      blameFreed(call, buffer, *region.block);
    else if (region.block != nullptr)
      checkOverflow(call, buffer, region);
    else if (region.space == Space::Unknown)
      explainUnknown(call, buffer);
    else if (buffer.side == Side::Device)
      explainPageable(call, buffer, region);
  }
}

void BufferRules::blameFreed(Call &call, const Buffer &buffer, Block &block) {
  reporter_.blameUseAfterRelease(
      call, block,
      {checks::useAfterFree,
       concat(accessText(call, buffer), " ", describe(block.space), " that has been released"),
       historyOf(block, buffer.address)});
}

void BufferRules::explainSymbol(Call &call, const Buffer &buffer) {
  if (call.status == cudaErrorInvalidSymbol)
    reporter_.blame(
        call, {.check = checks::symbolMisuse,
               .message = call.api().name +
                          " is given something that is not a __device__ or __constant__ variable",
               .buffer = reporter_.hostBuffer(buffer.address, 0)});
}

void BufferRules::explainPageable(Call &call, const Buffer &buffer, const Region &region) {
  Fault fault{.notes = historyOf(region, buffer.address),
              .buffer = reporter_.hostBuffer(buffer.address, buffer.extent())};
  const Address word = tryReadWord(buffer.address).value_or(0);
  if (const Region pointee = shadow_.locate(word); pointee.isLiveBlock()) {
    fault.check = checks::addressOfPointer;
    fault.message = concat(call.api().name, " is given the address of a pointer to ",
                           describe(pointee.space), ", not the pointer");
    fault.notes = historyOf(pointee, word);
  } else if (call.isCopy()) {
    fault.check = checks::copyDirection;
    fault.message = directionText(call, buffer, region.space);
  } else {
    fault.check = checks::hostPointerOnDevice;
    fault.message =
        concat(call.api().name, " needs device memory, but is given ", describe(region.space));
  }
  reporter_.blame(call, fault);
}

void BufferRules::explainUnknown(Call &call, const Buffer &buffer) {
  // An address not far past a live block is probably an overflow of it, from an index that is too
  // large or an offset in the wrong unit.
  constexpr std::size_t reach = 8;
  Block *below = shadow_.blocks.atOrBelow(buffer.address);
  if (below != nullptr && !below->freed && buffer.address - below->end() < reach * below->size) {
    checkOverflow(call, buffer, shadow_.locate(below->start));
    return;
  }
  constexpr Address nearNull = 65536;
  if (buffer.address < nearNull)
    reporter_.blame(call, {checks::unallocated, accessText(call, buffer) + " a null pointer"});
  else if (buffer.side == Side::Device && tryReadWord(buffer.address))
    explainPageable(call, buffer, {.space = Space::Heap});
  else if (!shadow_.mayBeAddress(buffer.address))
    reporter_.blame(
        call, {checks::unallocated, concat(accessText(call, buffer), " ", hexText(buffer.address),
                                           ", which is not the address of any memory")});
}

void BufferRules::checkLibraryCall(Call &call) {
  // Skip the call if a buffer's extent is zero or negative. With an empty operand the library
  // touches no buffer. A negative stride walks the elements backwards, which contracts cannot
  // express.
  const auto isUnusual = [](const Buffer &buffer) {
    return buffer.side == Side::Device && static_cast<std::int64_t>(buffer.extent()) <= 0;
  };
  if (std::ranges::any_of(call.buffers(), isUnusual))
    return;
  for (const Buffer &buffer : call.buffers()) {
    if (buffer.side != Side::Device)
      continue;
    const bool isRead = buffer.reads && !mayBeScaledByZero(buffer);
    if (!isRead && !buffer.writes)
      continue;
    const Region region = shadow_.locate(buffer.address);
    checkPitch(call, buffer, region);
    if (buffer.address == 0)
      explainUnknown(call, buffer);
    if (region.block == nullptr)
      continue;
    if (region.block->freed)
      blameFreed(call, buffer, *region.block);
    // Registered memory cannot be said to overflow: the next range may be registered too.
    else if (region.block->family != registeredFamily)
      checkOverflow(call, buffer, region);
    if (isRead)
      checkWritten(call, buffer, region);
  }
}

/// A library does not touch an input whose factor is 0. A factor that is not in host memory cannot
/// be read here without disturbing the program, so it may be 0.
bool BufferRules::mayBeScaledByZero(const Buffer &buffer) {
  constexpr std::size_t largestFactor = 16; // A complex number of two doubles.
  const std::size_t bytes = std::min(buffer.scale.end - buffer.scale.start, largestFactor);
  if (bytes == 0)
    return false;
  if (const Region region = shadow_.locate(buffer.scale.start);
      region.block != nullptr && region.space != Space::Pinned)
    return true;
  std::array<std::byte, largestFactor> factor{};
  return !tryRead(buffer.scale.start, factor.data(), bytes) || factor == decltype(factor){};
}

void BufferRules::checkScratch(Call &call, Address scratch, std::size_t needed,
                               std::string_view query) {
  const Region region = shadow_.locate(scratch);
  if (needed == 0 || (scratch != 0 && (!region.isLiveBlock() || region.size == 0 ||
                                       region.roomAt(scratch) >= needed)))
    return;
  Fault fault{checks::scratchBuffer,
              concat(call.api().name, " needs ", bytesText(needed), " of scratch, but is given ",
                     scratch == 0 ? "a null pointer" : std::to_string(region.roomAt(scratch))),
              historyOf(region, scratch)};
  fault.notes.insert(fault.notes.begin(), {concat(query, " gives that size for these arguments")});
  reporter_.blame(call, fault);
}

void BufferRules::checkWritten(Call &call, const Buffer &buffer, const Region &region) {
  if (region.isLiveBlock() && region.space == Space::Device && shadow_.isUnwritten(*region.block))
    reporter_.blame(call,
                    {.check = checks::uninitializedRead,
                     .message = accessText(call, buffer) + " device memory that nothing wrote",
                     .notes = historyOf(region, buffer.address),
                     .proviso = Proviso::OwnCall});
}

void BufferRules::checkOverlap(Call &call) {
  const Buffer *source = findBuffer(call, false);
  const Buffer *destination = findBuffer(call, true);
  if (source->pitch || source->side == Side::Symbol || destination->side == Side::Symbol)
    return;
  const auto [low, high] = std::minmax({source->start(), destination->start()});
  // Copying a buffer onto itself changes nothing.
  if (low != high && high - low < source->extent())
    reporter_.blame(call,
                    {.check = checks::aliasedBuffers,
                     .message = concat("the source and destination of ", call.api().name,
                                       " overlap by ", bytesText(source->extent() - (high - low))),
                     .notes = historyOf(shadow_.locate(low), low),
                     .proviso = Proviso::OwnCall});
}

void BufferRules::recordSuccess(Call &call) {
  const Buffer *source = findBuffer(call, false);
  const Buffer *destination = findBuffer(call, true);
  const bool isCopy = source != nullptr && destination != nullptr && source->extent() != 0;
  // Without a stream, the host waits unless the call stays on the device. With one, it waits for a
  // copy into pageable memory, or between host buffers.
  bool waits = !call.stream() && !std::ranges::all_of(call.buffers(), [&](const Buffer &buffer) {
    return isDeviceOnly(shadow_.locate(buffer.address).space);
  });
  if (isCopy) {
    checkOverlap(call);
    const Space target = shadow_.locate(destination->address).space;
    const Region origin = shadow_.locate(source->address);
    waits = waits || contracts::staysOnHost(call.copyKind(), origin.space, target) ||
            (destination->side != Side::Symbol && (isPageable(target) || target == Space::Unknown));
    if (destination->side != Side::Symbol && (isPageable(target) || target == Space::Pinned))
      checkWritten(call, *source, origin);
  }
  // A row that queues its call on an unknown stream says that it takes turns with all of them.
  if (call.api().find(contracts::Verb::Queue) != nullptr && !call.stream())
    shadow_.streams.order().finishAll();
  const StreamUse use = streams_.enqueue(call, call.stream().value_or(0), call.api().name);
  for (const Buffer &buffer : call.buffers()) {
    Block *block = shadow_.blocks.find(buffer.address);
    if (block == nullptr)
      continue;
    block->lastUse = use;
    if (!block->freed)
      streams_.useBytes(call, use, *block, buffer);
    block->lost = false;
    block->written = block->written || buffer.writes;
    if (buffer.writes && block->heldPointer &&
        block->start + block->heldPointer->offset - buffer.start() < buffer.extent())
      block->heldPointer.reset();
  }
  if (waits && shadow_.captures == 0)
    shadow_.streams.order().finishStream(use.stream);
  if (!isCopy)
    return;
  followPointers(call, *source, *destination);
  if (call.overwritesPointer && shadow_.captures == 0) {
    const auto word = load<Address>(destination->address);
    if (word != 0 && !shadow_.mayBeAddress(word))
      reporter_.askAbout(call, *destination, true);
  }
}

void BufferRules::followPointers(const Call &call, const Buffer &source,
                                 const Buffer &destination) {
  const Space from = shadow_.locate(source.address).space;
  Block *target = shadow_.blocks.find(destination.address);
  const bool toDevice = target != nullptr || destination.side == Side::Symbol;
  if (!toDevice || source.side == Side::Symbol || isDeviceOnly(from))
    return;
  // Give up if the source cannot be scanned for pointers now: reading managed memory would migrate
  // it, and a captured copy reads its source only when the graph runs.
  const bool readable =
      isPageable(from) || from == Space::Pinned ||
      (from == Space::Unknown && source.side == Side::Host && tryReadWord(source.start()));
  if (!readable || shadow_.captures != 0) {
    shadow_.kernelsSeeHostTables = true;
    return;
  }

  // Scan only the first bytes, and the rest only if those hold a pointer to a block. Most copies
  // are plain data, which would be slow to scan in full.
  constexpr std::size_t sample = 4096;
  bool holdsPointers = false;
  const auto follow = [&](std::size_t offset, Address word) {
    const Region region = shadow_.locate(word);
    if (region.isLiveBlock()) {
      holdsPointers = region.block->escaped = region.block->written = true;
      shadow_.kernelsSeeHostTables = shadow_.kernelsSeeHostTables || !isDeviceOnly(region.space);
    } else if (isPageable(region.space) && target != nullptr && !target->heldPointer) {
      target->heldPointer = {
          destination.start() - target->start + offset, word, {call.api().name, reporter_.here()}};
    }
  };
  shadow_.forEachAddressIn(source.start(), std::min(source.width, sample), follow);
  if (holdsPointers && source.extent() > std::min(source.width, sample))
    for (std::size_t row = 0; row < source.rows; ++row)
      shadow_.forEachAddressIn(source.start() + (row * source.pitch.value_or(0)), source.width,
                               follow);
}

} // namespace cutidy::runtime
