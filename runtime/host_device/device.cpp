#include "runtime/host_device/device.h"

#include <algorithm>
#include <cstring>
#include <sys/mman.h>

namespace cutidy::runtime::host {
namespace {

constexpr std::size_t page = 4096;

Address mapAnonymous(std::size_t size, int access, Address at = 0) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != 0 ? MAP_FIXED : 0);
  void *mapped = mmap(pointerTo(at), size, access, flags, -1, 0);
  return mapped == MAP_FAILED ? 0 : addressOf(mapped);
}

/// The address space that an allocation takes: whole pages, plus a guard page.
std::size_t footprint(std::size_t size) {
  return ((size + page - 1) / page * page) + page;
}

bool isHostVisible(Kind kind) {
  return kind != Kind::Device && kind != Kind::Symbol;
}

} // namespace

cudaError_t Device::allocate(void **out, std::size_t size, Kind kind, bool isPooled) {
  if (out == nullptr)
    return cudaErrorInvalidValue;
  *out = nullptr;
  if (size == 0)
    return cudaSuccess;
  if (size > capacity - bytesInUse_)
    return cudaErrorMemoryAllocation;
  // Addresses are not used twice, so that a stale pointer stays unreadable.
  if (!addresses_.contains(nextAddress_ + footprint(size))) {
    // Reserve little at a time, since `ulimit -v` counts addresses that hold no memory too.
    constexpr std::size_t leastReserved = std::size_t{64} << 20U;
    const std::size_t reserved = std::max(leastReserved, footprint(size) + page);
    nextAddress_ = mapAnonymous(reserved, PROT_NONE);
    addresses_ = {nextAddress_, nextAddress_ == 0 ? 0 : nextAddress_ + reserved};
  }
  const Address start = nextAddress_;
  const Address storage =
      start == 0 ? 0 : mapAnonymous(size, PROT_READ | PROT_WRITE, isHostVisible(kind) ? start : 0);
  if (storage == 0)
    return cudaErrorMemoryAllocation;
  nextAddress_ += footprint(size);
  bytesInUse_ += size;
  allocations_[start] = {kind, size, storage, isPooled};
  *out = pointerTo(start);
  return cudaSuccess;
}

cudaError_t Device::pin(void *start, std::size_t size) {
  if (start == nullptr || size == 0)
    return cudaErrorInvalidValue;
  if (const Allocation *known = find(start))
    return known->kind == Kind::Registered ? cudaErrorHostMemoryAlreadyRegistered
                                           : cudaErrorInvalidValue;
  allocations_[addressOf(start)] = {Kind::Registered, size, addressOf(start)};
  return cudaSuccess;
}

cudaError_t Device::release(void *start, Kind kind, Kind otherKind) {
  const auto found = allocations_.find(addressOf(start));
  if (found == allocations_.end() ||
      (found->second.kind != kind && found->second.kind != otherKind))
    return start == nullptr ? cudaSuccess : cudaErrorInvalidValue;
  erase(found);
  return cudaSuccess;
}

void Device::erase(Allocations::const_iterator allocation) {
  const auto &[kind, size, storage, isPooled] = allocation->second;
  if (kind != Kind::Registered) {
    bytesInUse_ -= size;
    if (isHostVisible(kind))
      mapAnonymous(size, PROT_NONE, storage);
    else
      munmap(pointerTo(storage), size);
  }
  allocations_.erase(allocation);
}

void Device::reset() {
  for (auto next = allocations_.begin(); next != allocations_.end();)
    if (const auto allocation = next++; !allocation->second.isPooled)
      erase(allocation);
}

Device::Allocations::const_iterator Device::locate(Address address) const {
  const auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin())
    return allocations_.end();
  const auto found = std::prev(after);
  return address - found->first < found->second.size ? found : allocations_.end();
}

const Device::Allocation *Device::find(const void *pointer) const {
  const auto found = locate(addressOf(pointer));
  return found == allocations_.end() ? nullptr : &found->second;
}

Address Device::resolve(Plane plane, std::size_t width, std::size_t rows, bool onDevice) const {
  const Address start = addressOf(plane.start);
  const auto found = locate(start);
  if (found == allocations_.end())
    return onDevice ? 0 : start;
  const std::size_t offset = start - found->first;
  const std::size_t room = found->second.size - offset;
  const bool fits = width <= room && (rows == 1 || (room - width) / (rows - 1) >= plane.pitch);
  return fits ? found->second.storage + offset : 0;
}

cudaError_t Device::copy(Plane to, Plane from, std::size_t width, std::size_t rows,
                         cudaMemcpyKind kind) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault)
    return cudaErrorInvalidMemcpyDirection;
  if (width == 0 || rows == 0)
    return cudaSuccess;
  for (const std::size_t pitch : {to.pitch, from.pitch})
    if (pitch < width && (rows > 1 || pitch != 0))
      return rows > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue;
  const bool between = kind == cudaMemcpyDeviceToDevice;
  const Address target = resolve(to, width, rows, between || kind == cudaMemcpyHostToDevice);
  const Address source = resolve(from, width, rows, between || kind == cudaMemcpyDeviceToHost);
  if (target == 0 || source == 0)
    return cudaErrorInvalidValue;
  for (std::size_t row = 0; row < rows; ++row)
    std::memmove(pointerTo(target + (row * to.pitch)), pointerTo(source + (row * from.pitch)),
                 width);
  return cudaSuccess;
}

cudaError_t Device::fill(Plane to, int value, std::size_t width, std::size_t rows) {
  if (width == 0 || rows == 0)
    return cudaSuccess;
  const Address target = resolve(to, width, rows, true);
  if (target == 0 || (rows > 1 && to.pitch < width))
    return cudaErrorInvalidValue;
  for (std::size_t row = 0; row < rows; ++row)
    std::memset(pointerTo(target + (row * to.pitch)), value, width);
  return cudaSuccess;
}

} // namespace cutidy::runtime::host
