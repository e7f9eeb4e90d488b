#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <vector>

namespace cutidy::runtime {

using Address = std::uintptr_t;

/// A call stack as the unwinder gives it, innermost frame first.
struct Trace {
  struct Frame {
    Address instruction;
    Address stackPointer;
    Address framePointer;
  };

  /// CUPTI and the driver take about ten frames.
  static constexpr std::size_t capacity = 64;

  std::array<Frame, capacity> frames;
  std::size_t size = 0;
};

Trace captureTrace(std::size_t depth = Trace::capacity);

/// The instructions of a trace.
using SavedTrace = std::vector<Address>;

/// Interns stack traces and never frees them, so that equal traces can be compared by pointer.
class TraceDepot {
public:
  const SavedTrace *save(const Trace &trace);

  void lock() { mutex_.lock(); }
  void unlock() { mutex_.unlock(); }

private:
  std::mutex mutex_;
  std::set<SavedTrace> traces_;
};

} // namespace cutidy::runtime
