// Stands in for ATen's loop over a grid. Programs that do not include this often define the same.
#pragma once

#include "../any_header.h"

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                                         \
  for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

namespace at::cuda::detail {
constexpr int CUDA_NUM_THREADS = 1024;
constexpr int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS) {
  return (count - 1) / threads + 1;
}
} // namespace at::cuda::detail
