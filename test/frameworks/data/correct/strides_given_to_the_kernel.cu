// Of three inputs only one is checked to be contiguous. The others come with their strides.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void weighted_diagonal(const float *a, int64_t a_row, int64_t a_col,
                                  at::PackedTensorAccessor64<float, 2> bt, const float *weight,
                                  float *out, int64_t n, int64_t k) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  float sum = 0;
  for (int64_t j = 0; j < k; ++j)
    sum += a[i * a_row + j * a_col] * weight[j] * bt[i][j];
  out[i] = sum;
}

// The diagonal of a @ diag(weight) @ b.
at::Tensor product_diagonal(const at::Tensor &a, const at::Tensor &weight, const at::Tensor &b) {
  TORCH_CHECK(a.is_cuda() && b.device() == a.device() && weight.device() == a.device());
  TORCH_CHECK(a.dtype() == at::kFloat && b.dtype() == at::kFloat && weight.dtype() == at::kFloat);
  TORCH_CHECK(a.dim() == 2 && b.dim() == 2 && a.size(0) == b.size(1) && a.size(1) == b.size(0));
  TORCH_CHECK(weight.is_contiguous() && weight.numel() == a.size(1));
  const c10::cuda::CUDAGuard guard(a.device());

  const at::Tensor bt = b.transpose(0, 1);
  const int64_t n = a.size(0);
  at::Tensor out = at::empty({n}, a.options());
  if (n == 0)
    return out;
  weighted_diagonal<<<(n + 63) / 64, 64, 0, c10::cuda::getCurrentCUDAStream()>>>(
      a.data_ptr<float>(), a.stride(0), a.stride(1), bt.packed_accessor64<float, 2>(),
      weight.data_ptr<float>(), out.data_ptr<float>(), n, a.size(1));
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({70, 40}, harness::gpu()).slice(1, 0, 40, 2);
  const at::Tensor b = at::randn({20, 70}, harness::gpu()), w = at::randn({20}, harness::gpu());
  return harness::same(product_diagonal(a, w, b), (a * w * b.t()).sum(1));
}
#endif
