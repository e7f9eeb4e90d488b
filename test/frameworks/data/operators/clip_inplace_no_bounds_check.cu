// The grid is rounded up, and the kernel never compares its index with the tensor's size.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

namespace clipping {

__global__ void clip_kernel(int64_t numel, float* grad, float limit) {
  int64_t idx = static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (idx >= numel) return;
#endif
  grad[idx] = fminf(fmaxf(grad[idx], -limit), limit); // expect: cuda-kernel-overflow
}

void clip_cuda(at::Tensor& grad, double limit) {
  TORCH_CHECK(grad.dtype() == at::kFloat);
  TORCH_CHECK(grad.is_contiguous());
  TORCH_INTERNAL_ASSERT(grad.device().type() == at::DeviceType::CUDA);
  const c10::cuda::CUDAGuard guard(grad.device());
  float* grad_ptr = grad.data_ptr<float>();
  int64_t numel = grad.numel();
  if (numel == 0) return;
  cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  clip_kernel<<<(numel + 255) / 256, 256, 0, stream>>>(numel, grad_ptr, limit); // expect: cuda-kernel-overflow
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

TORCH_LIBRARY(clipping, m) {
  m.def("clip_(Tensor(a!) grad, float limit) -> ()");
}

TORCH_LIBRARY_IMPL(clipping, CUDA, m) {
  m.impl("clip_", &clip_cuda);
}

}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  // The gradient is the front of a bucket, whose rest must stay as it is.
  const at::Tensor bucket = at::randn({2048}, harness::gpu()), wanted = bucket.clone();
  wanted.narrow(0, 0, 1000).clamp_(-0.1, 0.1);
  at::Tensor grad = bucket.narrow(0, 0, 1000);
  clipping::clip_cuda(grad, 0.1);
  return harness::same(bucket, wanted);
}
#endif
