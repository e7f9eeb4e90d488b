// The temporaries live until the launch is queued, and their memory is reused only in stream order.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

template <typename scalar_t>
__global__ void BlendKernel(const scalar_t* a, const scalar_t* b, const float* alpha, scalar_t* out,
                            const int64_t N) {
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x) {
    out[i] = a[i] + alpha[i] * (b[i] - a[i]);
  }
}

at::Tensor BlendCuda(const at::Tensor& a, const at::Tensor& b, const at::Tensor& alpha) {
  at::TensorArg a_t{a, "a", 1}, b_t{b, "b", 2}, alpha_t{alpha, "alpha", 3};
  at::CheckedFrom c = "BlendCuda";
  at::checkAllSameGPU(c, {a_t, b_t, alpha_t});
  at::checkAllSameType(c, {a_t, b_t});
  at::checkSameSize(c, a_t, b_t);
  at::cuda::CUDAGuard device_guard(a.device());
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();

  auto out = at::empty(a.sizes(), a.options());
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "blend", ([&] {
    BlendKernel<scalar_t><<<256, 256, 0, stream>>>(
        a.contiguous().data_ptr<scalar_t>(),
        b.contiguous().data_ptr<scalar_t>(),
        alpha.to(at::kFloat).expand_as(a).contiguous().data_ptr<float>(),
        out.data_ptr<scalar_t>(),
        a.numel());
  }));
  AT_CUDA_CHECK(cudaGetLastError());
  return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({30, 21}, harness::gpu()).t();
  const at::Tensor b = at::randn({21, 60}, harness::gpu()).slice(1, 0, 60, 2);
  const at::Tensor alpha = at::rand({30}, harness::gpu(at::kHalf));
  harness::stall();
  const at::Tensor got = BlendCuda(a, b, alpha);
  harness::dirtyCache(got.nbytes());
  return harness::same(got, a + alpha.to(at::kFloat) * (b - a));
}
#endif
