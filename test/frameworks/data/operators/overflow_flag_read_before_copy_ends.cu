// The pinned flag is read straight after the asynchronous copy that is to fill it.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void find_non_finite(const float* grad, int64_t n, int* found) {
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (!isfinite(grad[i])) *found = 1;
  }
}

bool has_overflow(const at::Tensor& grad) {
  TORCH_CHECK(grad.is_cuda(), "grad is not on a GPU");
  TORCH_CHECK(grad.scalar_type() == at::kFloat, "grad is not float32");
  TORCH_CHECK(grad.is_contiguous(), "grad is not contiguous");
  const c10::cuda::CUDAGuard guard(grad.device());
  const c10::cuda::CUDAStream stream = c10::cuda::getCurrentCUDAStream();

  at::Tensor found = at::zeros({1}, grad.options().dtype(at::kInt));
  at::Tensor found_host = at::zeros({1}, at::TensorOptions().dtype(at::kInt).pinned_memory(true));
  find_non_finite<<<80, 512, 0, stream>>>(grad.data_ptr<float>(), grad.numel(),
                                          found.data_ptr<int>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();

  int* flag = found_host.data_ptr<int>();
  C10_CUDA_CHECK(cudaMemcpyAsync(flag, found.data_ptr<int>(), sizeof(int), // expect: cuda-missing-sync
                                 cudaMemcpyDeviceToHost, stream));
#ifdef FIXED
  stream.synchronize();
#endif
  return *flag != 0; // expect: cuda-missing-sync
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor grad = at::randn({4000}, harness::gpu());
  return !has_overflow(grad) && has_overflow(harness::late(grad / 0));
}
#endif
