// Stands in for a header that programs include for one function, and for what it includes.
#pragma once

#include "Atomic.cuh"
#include "detail/IndexUtils.cuh"

#include <ATen/ceil_div.h>

namespace at::cuda {
template <class T>
C10_HOST_DEVICE constexpr T ATenCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}
} // namespace at::cuda
