// Stands in for ATen's warp functions. Programs that do not include this often define the same.
#pragma once

#include "any_header.h"

__device__ unsigned ACTIVE_MASK();
__device__ unsigned WARP_BALLOT(int predicate, unsigned mask = 0xffffffff);
#define CUTIDY_SHUFFLE(name, Lane)                                                                 \
  template <class T>                                                                               \
  __device__ T name(T value, Lane lane, int width = 32, unsigned mask = 0xffffffff);
CUTIDY_SHUFFLE(WARP_SHFL, int)
CUTIDY_SHUFFLE(WARP_SHFL_XOR, int)
CUTIDY_SHUFFLE(WARP_SHFL_UP, unsigned)
CUTIDY_SHUFFLE(WARP_SHFL_DOWN, unsigned)
#undef CUTIDY_SHUFFLE
template <class T>
__device__ T doLdg(const T *from);
