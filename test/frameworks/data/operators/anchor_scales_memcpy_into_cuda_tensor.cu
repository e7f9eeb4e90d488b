// std::memcpy fills a tensor that was made with the options of a CUDA tensor.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <cstring>
#include <vector>

__global__ void scale_anchors_kernel(const float* base, const float* scales, float* anchors,
                                     int64_t per_level) {
  const int64_t level = blockIdx.x;
  for (int64_t i = threadIdx.x; i < per_level; i += blockDim.x) {
    anchors[level * per_level + i] = base[i] * scales[level];
  }
}

static at::Tensor to_tensor(const std::vector<float>& values, const at::TensorOptions& options) {
  at::Tensor result = at::empty({static_cast<int64_t>(values.size())}, options);
  std::memcpy(result.data_ptr(), values.data(), values.size() * sizeof(float)); // expect: cuda-host-deref
  return result;
}

at::Tensor scale_anchors(const at::Tensor& base, const std::vector<float>& scales) {
  TORCH_CHECK(base.is_cuda(), "base must be a CUDA tensor");
  TORCH_CHECK(base.scalar_type() == at::kFloat, "base must be float32");
  TORCH_CHECK(base.is_contiguous(), "base must be contiguous");
  TORCH_CHECK(!scales.empty(), "there must be at least one scale");
  at::cuda::CUDAGuard device_guard(base.device());

#ifdef FIXED
  at::Tensor table = to_tensor(scales, base.options().device(at::kCPU)).to(base.device());
#else
  at::Tensor table = to_tensor(scales, base.options()); // expect: cuda-host-deref
#endif
  const int64_t levels = table.size(0);
  at::Tensor anchors = at::empty({levels, base.numel()}, base.options());
  scale_anchors_kernel<<<levels, 128, 0, at::cuda::getCurrentCUDAStream()>>>(
      base.data_ptr<float>(), table.data_ptr<float>(), anchors.data_ptr<float>(), base.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return anchors;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor base = at::randn({36}, harness::gpu());
  return harness::same(scale_anchors(base, {1, 2, 4}), at::stack({base, 2 * base, 4 * base}));
}
#endif
