// Stands in for ATen's division that rounds up. It has a body, since it gives the sizes of grids.
#pragma once

#include "any_header.h"

namespace at {
template <class T>
C10_HOST_DEVICE constexpr T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}
template <class T>
C10_HOST_DEVICE constexpr T round_up(T a, T b) {
  return ceil_div(a, b) * b;
}
} // namespace at
