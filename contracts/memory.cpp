#include "contracts/memory.h"

#include <array>

namespace cutidy::contracts {

std::optional<CopyKind> copyKindOf(std::int64_t value) {
  if (value < 0 || value > static_cast<std::int64_t>(CopyKind::Default))
    return std::nullopt;
  return static_cast<CopyKind>(value);
}

CopyKind copyKindBetween(Space source, Space destination) {
  if (isDeviceOnly(source))
    return isDeviceOnly(destination) ? CopyKind::DeviceToDevice : CopyKind::DeviceToHost;
  return isDeviceOnly(destination) ? CopyKind::HostToDevice : CopyKind::HostToHost;
}

Side sourceSide(CopyKind kind) {
  if (kind == CopyKind::Default)
    return Side::Any;
  return kind == CopyKind::HostToHost || kind == CopyKind::HostToDevice ? Side::Host : Side::Device;
}

Side destinationSide(CopyKind kind) {
  if (kind == CopyKind::Default)
    return Side::Any;
  return kind == CopyKind::HostToHost || kind == CopyKind::DeviceToHost ? Side::Host : Side::Device;
}

std::string_view spelling(CopyKind kind) {
  static constexpr std::array names = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                       "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice",
                                       "cudaMemcpyDefault"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view describe(Space space) {
  switch (space) {
  case Space::Device:
    return "device memory";
  case Space::Symbol:
    return "a device variable";
  case Space::Managed:
    return "managed memory";
  case Space::Pinned:
    return "pinned host memory";
  case Space::Heap:
    return "host heap memory";
  case Space::Stack:
    return "host stack memory";
  case Space::Static:
    return "static host memory";
  case Space::Unknown:
    break;
  }
  return "memory";
}

} // namespace cutidy::contracts
