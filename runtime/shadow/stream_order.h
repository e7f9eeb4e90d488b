#pragma once

#include "contracts/order.h"

#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace cutidy::runtime {

/// The handle of a stream, as the program passes it.
using Stream = std::uintptr_t;

/// The null stream, `cudaStreamLegacy` and `cudaStreamPerThread`.
constexpr bool isDefaultStream(Stream stream) {
  return stream <= 2;
}

/// A queued operation. One with the default ticket counts as finished.
struct StreamUse {
  contracts::Stream stream;
  contracts::Ticket ticket;
  std::string_view function;
};

/// Follows the program's streams and events. Any call that might synchronise is assumed to.
/// A wait without a call, as when the host polls a flag, is not seen.
class StreamOrder {
public:
  /// A stream or an event is made in this context.
  void add(std::uintptr_t handle, const void *context, bool isBlocking = true);
  void remove(std::uintptr_t handle);
  /// Null for a default stream, or for a handle whose creation was not seen.
  [[nodiscard]] const void *contextOf(std::uintptr_t handle) const;

  /// `isPerThread` says that the calling code was built to take 0 for the thread's own stream.
  [[nodiscard]] contracts::Stream resolve(Stream handle, bool isPerThread) const;
  /// Whether work on the stream can be unordered with work on any other.
  [[nodiscard]] bool canRace(const contracts::Stream &stream) const {
    return stream.id != contracts::Stream::legacy || hasNonBlocking_;
  }

  StreamUse enqueue(const contracts::Stream &stream, std::string_view function) {
    return {stream, order().enqueue(stream), function};
  }
  [[nodiscard]] bool isFinished(const StreamUse &use) const {
    return order_.isFinished(use.ticket);
  }
  /// `later` must be the last operation on its stream.
  [[nodiscard]] bool precedes(const StreamUse &earlier, const StreamUse &later) const {
    return order_.precedes(earlier.ticket, later.stream);
  }
  /// For changing it. To bound time and memory, all work counts as finished when it grows large.
  contracts::Order &order();

private:
  struct Handle {
    const void *context = nullptr;
    bool isBlocking = true;
  };

  contracts::Order order_;
  std::unordered_map<std::uintptr_t, Handle> handles_;
  bool hasNonBlocking_ = false;
};

} // namespace cutidy::runtime
