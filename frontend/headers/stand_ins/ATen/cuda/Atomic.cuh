// Stands in for atomic functions on every type of element. Programs that do not include this often
// define some of them.
#pragma once

#include "any_header.h"

#include <cutidy_each.h>

#define CUTIDY_ATOMICS(Sum, Other, T)                                                              \
  __device__ Sum gpuAtomicAdd(T *at, T value);                                                     \
  __device__ void gpuAtomicAddNoReturn(T *at, T value);                                            \
  CUTIDY_FUNCTIONS(__device__ Other, (T * at, T value), gpuAtomicMul, gpuAtomicMax, gpuAtomicMin)
CUTIDY_ATOMICS(void, void, uint8_t)
CUTIDY_ATOMICS(void, void, int8_t)
CUTIDY_ATOMICS(void, void, int16_t)
CUTIDY_ATOMICS(int32_t, void, int32_t)
CUTIDY_ATOMICS(void, void, int64_t)
CUTIDY_ATOMICS(at::Half, at::Half, at::Half)
CUTIDY_ATOMICS(at::BFloat16, at::BFloat16, at::BFloat16)
CUTIDY_ATOMICS(float, float, float)
CUTIDY_ATOMICS(double, double, double)
#undef CUTIDY_ATOMICS

#define CUTIDY_ADD(Result, unused, T) __device__ Result atomicAdd(T *at, T value);
CUTIDY_EACH(CUTIDY_ADD, void, , uint8_t, int8_t, int16_t, int64_t, bool)
CUTIDY_ADD(at::Half, , at::Half)
CUTIDY_ADD(at::BFloat16, , at::BFloat16)
#undef CUTIDY_ADD
