// The function that launches has no guard and no checks: its only caller has both.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

namespace {

template <typename scalar_t>
__global__ void hypot_kernel(const scalar_t* a, const scalar_t* b, scalar_t* out, int64_t n) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) out[i] = sqrt(a[i] * a[i] + b[i] * b[i]);
}

void launch_hypot(const at::Tensor& a, const at::Tensor& b, at::Tensor& out) {
  const int64_t n = out.numel();
  AT_DISPATCH_FLOATING_TYPES(out.scalar_type(), "hypot", [&] {
    hypot_kernel<<<(n + 255) / 256, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        a.data_ptr<scalar_t>(), b.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), n);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
}

}  // namespace

#define ON_DEVICE_OF(t) const at::cuda::OptionalCUDAGuard device_guard(device_of(t))

at::Tensor magnitude(const at::Tensor& a, const at::Tensor& b) {
  for (const at::Tensor& t : {a, b}) {
    TORCH_CHECK(t.is_cuda() && t.device() == a.device());
    TORCH_CHECK(t.scalar_type() == a.scalar_type() && t.sizes() == a.sizes());
  }
  TORCH_CHECK(a.is_contiguous());
  ON_DEVICE_OF(a);
  at::Tensor out = at::empty(a.sizes(), a.options());
  if (out.numel() > 0) launch_hypot(a, b.contiguous(), out);
  return out;
}

TORCH_LIBRARY(vector_math, m) { m.def("magnitude", &magnitude); }

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({17, 33}, harness::otherGpu());
  const at::Tensor b = at::randn({33, 17}, harness::otherGpu()).t();
  return harness::same(magnitude(a, b), (a * a + b * b).sqrt());
}
#endif
