// The launch names no stream, so it does not wait for the work that produces its input.
#include <torch/extension.h>

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#define CHECK_CUDA(x) TORCH_CHECK(x.is_cuda(), #x " must be a CUDA tensor")
#define CHECK_CONTIGUOUS(x) TORCH_CHECK(x.is_contiguous(), #x " must be contiguous")
#define CHECK_FLOAT(x) TORCH_CHECK(x.scalar_type() == torch::kFloat32, #x " must be float32")
#define CHECK_INPUT(x) CHECK_CUDA(x); CHECK_CONTIGUOUS(x); CHECK_FLOAT(x)

__global__ void softsign_kernel(const float* __restrict__ x, float* __restrict__ y, int64_t n) {
    const int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = x[i] / (1.0f + fabsf(x[i]));
    }
}

torch::Tensor softsign_forward(torch::Tensor x) {
    CHECK_INPUT(x);
    const at::cuda::OptionalCUDAGuard device_guard(device_of(x));
    auto y = torch::empty_like(x);
    const int64_t n = x.numel();
    if (n == 0) return y;

    const int threads = 256;
    const int blocks = (n + threads - 1) / threads;
#ifdef FIXED
    softsign_kernel<<<blocks, threads, 0, at::cuda::getCurrentCUDAStream()>>>(
        x.data_ptr<float>(), y.data_ptr<float>(), n);
#else
    softsign_kernel<<<blocks, threads>>>(x.data_ptr<float>(), y.data_ptr<float>(), n); // expect: cuda-default-stream
#endif
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return y;
}

#ifndef VERIFY
PYBIND11_MODULE(softsign_cuda, m) {
    m.def("forward", &softsign_forward, "softsign forward (CUDA)");
}
#endif

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({1000}, harness::gpu());
  const at::Tensor got = softsign_forward(harness::late(x));
  return harness::same(got, x / (1 + x.abs()));
}
#endif
