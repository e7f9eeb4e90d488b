// Inside the dispatch macro the launch ends at its shared-memory size; the stream goes unused.
#include <ATen/ATen.h>
#include <ATen/Dispatch.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#include <algorithm>

#define DISPATCH_ACTIVATION_TYPES(TYPE, NAME, ...)                         \
  AT_DISPATCH_SWITCH(TYPE, NAME,                                           \
                     AT_DISPATCH_CASE(at::ScalarType::Float, __VA_ARGS__)  \
                     AT_DISPATCH_CASE(at::ScalarType::Half, __VA_ARGS__)   \
                     AT_DISPATCH_CASE(at::ScalarType::BFloat16, __VA_ARGS__))

template <typename scalar_t>
__global__ void swiglu_kernel(scalar_t* __restrict__ out,          // [tokens, d]
                              const scalar_t* __restrict__ input,  // [tokens, 2 * d]
                              const int64_t d) {
  const int64_t token = blockIdx.x;
  for (int64_t j = threadIdx.x; j < d; j += blockDim.x) {
    const float gate = input[token * 2 * d + j];
    const float up = input[token * 2 * d + d + j];
    out[token * d + j] = static_cast<scalar_t>(up * gate / (1.f + expf(-gate)));
  }
}

at::Tensor swiglu(const at::Tensor& input) {
  TORCH_CHECK(input.is_cuda() && input.is_contiguous());
  TORCH_CHECK(input.dim() == 2 && input.size(1) % 2 == 0);
  const at::cuda::OptionalCUDAGuard device_guard(device_of(input));
  const int64_t tokens = input.size(0), d = input.size(1) / 2;
  at::Tensor out = at::empty({tokens, d}, input.options());
  if (tokens == 0 || d == 0) return out;

  dim3 grid(tokens);
  dim3 block(std::min<int64_t>(d, 1024));
  [[maybe_unused]] const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
#ifdef FIXED
  DISPATCH_ACTIVATION_TYPES(input.scalar_type(), "swiglu", [&] {
    swiglu_kernel<scalar_t><<<grid, block, 0, stream>>>(
        out.data_ptr<scalar_t>(), input.data_ptr<scalar_t>(), d);
  });
#else
  DISPATCH_ACTIVATION_TYPES(input.scalar_type(), "swiglu", [&] { // expect: cuda-default-stream
    swiglu_kernel<scalar_t><<<grid, block, 0>>>( // expect: cuda-default-stream
        out.data_ptr<scalar_t>(), input.data_ptr<scalar_t>(), d);
  });
#endif
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({9, 200}, harness::gpu());
  const at::Tensor got = swiglu(harness::late(x));
  return harness::same(got, at::silu(x.narrow(1, 0, 100)) * x.narrow(1, 100, 100));
}
#endif
