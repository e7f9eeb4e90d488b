#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace cutidy::runtime {

using Stream = std::uintptr_t;

/// The null stream, `cudaStreamLegacy` and `cudaStreamPerThread`.
constexpr bool isDefaultStream(Stream stream) {
  return stream <= 2;
}

struct StreamUse {
  Stream stream = 0;
  std::uint64_t time = 0;
  std::string_view function;
};

/// Tracks which queued work nothing has synchronised with yet. Any call that might synchronise is
/// assumed to, so when `isUnordered` is true it is certain.
class StreamOrder {
public:
  StreamUse enqueue(Stream stream, std::string_view function) {
    if (isDefaultStream(stream))
      orderAll();
    return {stream, ++now_, function};
  }

  void order(Stream stream) {
    if (isDefaultStream(stream) || orderedUntil_.size() >= mostStreams)
      orderAll();
    else
      orderedUntil_[stream] = now_;
  }

  void orderAll() {
    allOrderedUntil_ = now_;
    if (!orderedUntil_.empty())
      orderedUntil_.clear();
  }

  [[nodiscard]] bool isUnordered(const StreamUse &use) const {
    const auto found = orderedUntil_.find(use.stream);
    return use.time > std::max(allOrderedUntil_, found == orderedUntil_.end() ? 0 : found->second);
  }

private:
  static constexpr std::size_t mostStreams = 256;

  std::uint64_t now_ = 0;
  std::uint64_t allOrderedUntil_ = 0;
  std::unordered_map<Stream, std::uint64_t> orderedUntil_;
};

} // namespace cutidy::runtime
