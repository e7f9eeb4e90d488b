// Stands in for atomic functions on every type of element. Programs that do not include this often
// define some of them.
#pragma once

#include "any_header.h"

#include <cutidy_each.h>

#define CUTIDY_ATOMICS(a, b, T)                                                                    \
  __device__ T gpuAtomicAdd(T *at, T value);                                                       \
  __device__ T gpuAtomicMul(T *at, T value);                                                       \
  __device__ T gpuAtomicMax(T *at, T value);                                                       \
  __device__ T gpuAtomicMin(T *at, T value);                                                       \
  __device__ void gpuAtomicAddNoReturn(T *at, T value);
CUTIDY_EACH(CUTIDY_ATOMICS, , , uint8_t, int8_t, int16_t, int32_t, int64_t, at::Half, at::BFloat16,
            float, double)
#undef CUTIDY_ATOMICS

#define CUTIDY_ADD(Result, unused, T) __device__ Result atomicAdd(T *at, T value);
CUTIDY_EACH(CUTIDY_ADD, void, , uint8_t, int8_t, int16_t, int64_t, bool)
CUTIDY_ADD(at::Half, , at::Half)
CUTIDY_ADD(at::BFloat16, , at::BFloat16)
#undef CUTIDY_ADD
