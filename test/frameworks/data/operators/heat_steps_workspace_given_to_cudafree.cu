// The workspace is a tensor's memory, and a cudaFree from before the port still releases it.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void diffuse(const double *from, double *to, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = 0.5 * from[i] + 0.25 * (from[(i + 1) % n] + from[(i + n - 1) % n]);
}

// Two steps of diffusion on a ring.
at::Tensor heat_steps(const at::Tensor &u) {
  TORCH_CHECK(u.is_cuda() && u.is_contiguous() && u.scalar_type() == at::kDouble,
              "u must be a contiguous float64 CUDA tensor");
  TORCH_CHECK(u.numel() >= 1 && u.numel() <= (1 << 28), "u has an unsupported size");
  c10::cuda::CUDAGuard guard(u.device());
  cudaStream_t s = c10::cuda::getCurrentCUDAStream();

  const int n = u.numel();
  at::Tensor result = at::empty_like(u);
  at::Tensor workspace = at::empty({n}, u.options());
  double *d_tmp = workspace.data_ptr<double>();

  diffuse<<<(n + 255) / 256, 256, 0, s>>>(u.data_ptr<double>(), d_tmp, n);
  diffuse<<<(n + 255) / 256, 256, 0, s>>>(d_tmp, result.data_ptr<double>(), n);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  C10_CUDA_CHECK(cudaStreamSynchronize(s));
#ifndef FIXED
  C10_CUDA_CHECK(cudaFree(d_tmp)); // expect: cuda-mismatched-free|cuda-double-free
#endif
  return result;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor u = at::randn({600}, harness::gpu(at::kDouble));
  const auto step = [](const at::Tensor &v) { return 0.5 * v + 0.25 * (v.roll(1) + v.roll(-1)); };
  return harness::same(heat_steps(u), step(step(u)));
}
#endif
