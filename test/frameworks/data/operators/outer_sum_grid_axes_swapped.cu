// The grid's x is sized from the rows and its y from the columns; the kernel has it the other way.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

constexpr int TILE = 16;

__global__ void outer_sum_kernel(const float* a, const float* b, float* out, int rows, int cols) {
    const int col = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols) { // expect: cuda-launch-coverage
        out[row * cols + col] = a[row] + b[col];
    }
}

torch::Tensor outer_sum(torch::Tensor a, torch::Tensor b) {
    TORCH_CHECK(a.is_cuda() && b.is_cuda() && a.device() == b.device(), "need one GPU");
    TORCH_CHECK(a.dtype() == torch::kFloat32 && b.dtype() == torch::kFloat32, "need float32");
    TORCH_CHECK(a.dim() == 1 && b.dim() == 1, "need vectors");
    TORCH_CHECK(a.size(0) <= 32768 && b.size(0) <= 32768, "vectors are too long");
    c10::cuda::CUDAGuard guard(a.device());
    a = a.contiguous();
    b = b.contiguous();

    const int rows = a.size(0);
    const int cols = b.size(0);
    auto out = torch::zeros({rows, cols}, a.options());
    if (rows == 0 || cols == 0) return out;

    dim3 block(TILE, TILE);
#ifdef FIXED
    dim3 grid((cols + TILE - 1) / TILE, (rows + TILE - 1) / TILE);
#else
    dim3 grid((rows + TILE - 1) / TILE, (cols + TILE - 1) / TILE); // expect: cuda-launch-coverage
#endif
    outer_sum_kernel<<<grid, block, 0, c10::cuda::getCurrentCUDAStream()>>>( // expect: cuda-launch-coverage
        a.data_ptr<float>(), b.data_ptr<float>(), out.data_ptr<float>(), rows, cols);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({20}, harness::gpu()), b = at::randn({75}, harness::gpu());
  return harness::same(outer_sum(a, b), a.unsqueeze(1) + b);
}
#endif
