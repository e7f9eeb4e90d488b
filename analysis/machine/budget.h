#pragma once

#include <cstddef>

namespace cutidy::analysis {

/// Counts steps and not seconds, so that results are the same on any machine.
class Budget {
public:
  explicit Budget(std::size_t steps) : limit_(steps) {}

  [[nodiscard]] std::size_t spent() const { return spent_; }
  void spend(std::size_t steps) { spent_ += steps; }
  /// Once this is true, all paths are joined and only small functions are followed.
  [[nodiscard]] bool isOver() const { return spent_ > limit_; }
  [[nodiscard]] bool isTwiceOver() const { return spent_ >= 2 * limit_; }
  /// Once this is true, the analysis of the entry stops.
  [[nodiscard]] bool isExhausted() const { return spent_ > 3 * limit_; }

private:
  std::size_t limit_;
  std::size_t spent_ = 0;
};

} // namespace cutidy::analysis
