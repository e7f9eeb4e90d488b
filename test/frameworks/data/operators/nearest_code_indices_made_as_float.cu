// The indices inherit float32 from the input's options, and are then asked for as int.
#include <torch/types.h>

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#include <cfloat>

#define CHECK_IS_FLOAT_CUDA(x)                                                           \
  do {                                                                                   \
    TORCH_CHECK(x.is_cuda(), #x " must be a CUDA tensor");                               \
    TORCH_CHECK(x.is_contiguous(), #x " must be a contiguous tensor");                   \
    TORCH_CHECK(x.scalar_type() == at::ScalarType::Float, #x " must be a float tensor"); \
  } while (0)

__global__ void nearest_code_kernel(int64_t n, int m, const float *values, const float *codebook,
                                    int *idx) {
  int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float best = FLT_MAX;
  int besti = 0;
  for (int k = 0; k < m; ++k) {
    float d = fabsf(values[i] - codebook[k]);
    if (d < best) {
      best = d;
      besti = k;
    }
  }
  idx[i] = besti;
}

at::Tensor nearest_code(at::Tensor values, at::Tensor codebook) {
  CHECK_IS_FLOAT_CUDA(values);
  CHECK_IS_FLOAT_CUDA(codebook);
  TORCH_CHECK(values.device() == codebook.device(), "values and codebook must share a device");
  TORCH_CHECK(codebook.numel() > 0 && codebook.numel() <= 65536, "bad codebook size");
  c10::cuda::CUDAGuard guard(values.device());

  const int64_t n = values.numel();
#ifdef FIXED
  at::Tensor idx = torch::zeros({n}, values.options().dtype(at::ScalarType::Int));
#else
  at::Tensor idx = torch::zeros({n}, values.options()); // expect: cuda-type-mismatch
#endif
  if (n == 0) return idx;
  nearest_code_kernel<<<(n + 127) / 128, 128, 0, at::cuda::getCurrentCUDAStream()>>>( // expect: cuda-type-mismatch
      n, codebook.numel(), values.data_ptr<float>(), codebook.data_ptr<float>(),
      idx.data_ptr<int>()); // expect: cuda-type-mismatch
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return idx;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor values = at::rand({400}, harness::gpu()) * 15;
  return harness::same(nearest_code(values, at::arange(16, harness::gpu())), values.round());
}
#endif
