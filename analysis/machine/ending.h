#pragma once

#include <cstdint>

namespace cutidy::analysis {

inline constexpr unsigned deepestCall = 1'000;

/// How the analysis of an entry ended.
enum class Ending : std::uint8_t {
  Whole,
  Hurried,    ///< It reached the end, but over budget, and so with less precision.
  TooDeep,    ///< It did not follow CUDA's memory into calls nested beyond `deepestCall`.
  OutOfSteps, ///< It did not reach the end.
};

} // namespace cutidy::analysis
