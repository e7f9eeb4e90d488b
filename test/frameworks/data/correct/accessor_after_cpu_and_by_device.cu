// Host code reads tensors that may be on a GPU: one after cpu(), and one only if it is not.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__host__ __device__ inline float evaluate(float x, float3 c) { return (c.z * x + c.y) * x + c.x; }

__global__ void quadratic_kernel(const float* x, float* y, int64_t n, float3 c) {
  int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = evaluate(x[i], c);
}

torch::Tensor quadratic(torch::Tensor x, torch::Tensor coeffs) {
  TORCH_CHECK(x.is_cuda() || x.is_cpu(), "x is on an unsupported device");
  TORCH_CHECK(x.dtype() == torch::kFloat && x.is_contiguous(), "x must be dense float32");
  TORCH_CHECK(coeffs.is_cuda() && coeffs.dim() == 1 && coeffs.size(0) == 3, "bad coefficients");

  coeffs = coeffs.to(torch::kFloat).cpu();
  auto c_a = coeffs.accessor<float, 1>();
  const float3 c = make_float3(c_a[0], c_a[1], c_a[2]);

  auto y = torch::empty_like(x);
  const int64_t n = x.numel();
  const float* in = x.data_ptr<float>();
  float* out = y.data_ptr<float>();
  if (!x.is_cuda()) {
    for (int64_t i = 0; i < n; i++) out[i] = evaluate(in[i], c);
  } else if (n > 0) {
    c10::cuda::CUDAGuard guard(x.device());
    quadratic_kernel<<<(n + 511) / 512, 512, 0, c10::cuda::getCurrentCUDAStream()>>>(in, out, n, c);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  }
  return y;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({700}, harness::gpu()), c = at::randn({3}, harness::gpu());
  const at::Tensor wanted = (c[2] * x + c[1]) * x + c[0];
  return harness::same(quadratic(x, harness::late(c)), wanted) &&
         harness::same(quadratic(x.cpu(), c), wanted);
}
#endif
