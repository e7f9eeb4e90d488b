// Stands in for the atomic addition that ATen's own kernels use.
#pragma once

#include <ATen/cuda/Atomic.cuh>

namespace at::native {
template <class T, class Index>
__device__ void fastAtomicAdd(T *tensor, Index index, Index count, T value, bool fast);
}
