// Each warp adds its part to a scalar from new_empty, which nothing has cleared.
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <optional>

__device__ __forceinline__ float warpSum(float v) {
  for (int offset = 16; offset > 0; offset >>= 1) v += __shfl_down_sync(0xffffffffu, v, offset);
  return v;
}

__global__ void l1Kernel(const float* pred, const float* target, const float* weight, int64_t n,
                         float* total) {
  float local = 0.f;
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    local += fabsf(pred[i] - target[i]) * (weight ? weight[i] : 1.f);
  local = warpSum(local);
  if (threadIdx.x % 32 == 0) atomicAdd(total, local); // expect: cuda-uninitialized-read
}

static const float* checkedData(const at::Tensor& t, const at::Tensor& like) {
  TORCH_CHECK(t.is_cuda() && t.device() == like.device(), "inputs must be on one GPU");
  TORCH_CHECK(t.scalar_type() == at::kFloat && t.is_contiguous(), "inputs must be dense float32");
  TORCH_CHECK(t.numel() == like.numel(), "inputs must be of one size");
  return t.const_data_ptr<float>();
}

at::Tensor l1Loss(const at::Tensor& pred, const at::Tensor& target,
                  const std::optional<at::Tensor>& weight) {
  const float* p = checkedData(pred, pred);
  const float* t = checkedData(target, pred);
  const float* w = weight.has_value() ? checkedData(*weight, pred) : nullptr;
  const c10::cuda::CUDAGuard guard(pred.device());
#ifdef FIXED
  at::Tensor total = pred.new_zeros({1});
#else
  at::Tensor total = pred.new_empty({1}); // expect: cuda-uninitialized-read
#endif
  l1Kernel<<<32, 128, 0, c10::cuda::getCurrentCUDAStream()>>>( // expect: cuda-uninitialized-read
      p, t, w, pred.numel(), total.mutable_data_ptr<float>()); // expect: cuda-uninitialized-read
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return total;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({5000}, harness::gpu()), b = at::randn({5000}, harness::gpu());
  harness::dirtyCache(4);
  const at::Tensor got = l1Loss(a, b, std::nullopt);
  return harness::same(got, (a - b).abs().sum().reshape({1}));
}
#endif
