#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace cutidy::analysis {

/// An interval of integers. The limits of `int64_t` stand for no bound.
struct Range {
  static constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  static constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

  std::int64_t low = lowest;
  std::int64_t high = highest;

  static Range exactly(std::int64_t value) { return {value, value}; }
  static Range atLeast(std::int64_t value) { return {value, highest}; }
  static Range atMost(std::int64_t value) { return {lowest, value}; }

  [[nodiscard]] bool isEmpty() const { return low > high; }
  [[nodiscard]] bool isSingle() const { return low == high; }
  [[nodiscard]] bool contains(std::int64_t value) const { return low <= value && value <= high; }
  [[nodiscard]] Range meet(Range other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
  [[nodiscard]] Range hull(Range other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
  /// The values whose product with `factor`, which is not zero, lies in this range.
  [[nodiscard]] Range dividedBy(std::int64_t factor) const;

  friend Range operator+(Range left, Range right);
  friend Range operator*(Range left, Range right);
  friend Range operator-(Range left, Range right) { return left + right * exactly(-1); }
  bool operator==(const Range &) const = default;
};

} // namespace cutidy::analysis
