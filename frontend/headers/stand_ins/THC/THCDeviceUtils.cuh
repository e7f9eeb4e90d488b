// Stands in for THC's division that rounds up. It has a body, since it gives the sizes of grids.
#pragma once

#include "any_header.h"

#include <ATen/cuda/DeviceUtils.cuh>

template <class T>
C10_HOST_DEVICE constexpr T THCCeilDiv(T a, T b) {
  return (a + b - 1) / b;
}
template <class T>
C10_HOST_DEVICE constexpr T THCRoundUp(T a, T b) {
  return THCCeilDiv(a, b) * b;
}
