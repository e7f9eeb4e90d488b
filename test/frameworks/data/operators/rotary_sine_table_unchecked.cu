// x and cos are checked to be contiguous. sin is not, and is indexed in the same way.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#define CHECK_DEVICE(t) TORCH_CHECK(t.is_cuda() && t.device() == x.device(), #t " must be on x's GPU")
#define CHECK_F32(t) TORCH_CHECK(t.dtype() == torch::kFloat32, #t " must be float32")
#define CHECK_DENSE(t) TORCH_CHECK(t.is_contiguous(), #t " must be contiguous")
#define CHECK_SHAPE(t, ...) \
  TORCH_CHECK(t.sizes() == torch::IntArrayRef({__VA_ARGS__}), #t " must be (" #__VA_ARGS__ ")")

__global__ void rotary_kernel(const float *x, const float *cos, const float *sin, float *out,
                              int64_t half) {
  const int64_t pos = blockIdx.x;
  for (int64_t j = threadIdx.x; j < half; j += blockDim.x) {
    const float c = cos[pos * half + j];
    const float s = sin[pos * half + j]; // expect: cuda-tensor-layout
    const int64_t lo = pos * 2 * half + j, hi = lo + half;
    out[lo] = x[lo] * c - x[hi] * s;
    out[hi] = x[lo] * s + x[hi] * c;
  }
}

torch::Tensor apply_rotary(const torch::Tensor &x, const torch::Tensor &cos, // expect: cuda-tensor-layout
                           const torch::Tensor &sin) { // expect: cuda-tensor-layout
  CHECK_DEVICE(x); CHECK_DEVICE(cos); CHECK_DEVICE(sin);
  CHECK_F32(x); CHECK_F32(cos); CHECK_F32(sin);
  CHECK_DENSE(x); CHECK_DENSE(cos);
#ifdef FIXED
  CHECK_DENSE(sin);
#endif
  const int64_t seqlen = cos.size(0), half = cos.size(1);
  CHECK_SHAPE(x, seqlen, 2 * half);
  CHECK_SHAPE(cos, seqlen, half);
  CHECK_SHAPE(sin, seqlen, half);

  at::cuda::CUDAGuard device_guard{x.device()};
  auto out = torch::empty_like(x);
  if (seqlen == 0) return out;
  rotary_kernel<<<seqlen, 64, 0, at::cuda::getCurrentCUDAStream()>>>( // expect: cuda-tensor-layout
      x.data_ptr<float>(), cos.data_ptr<float>(),
      sin.data_ptr<float>(), // expect: cuda-tensor-layout
      out.data_ptr<float>(), half);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({12, 40}, harness::gpu());
  const at::Tensor angle = at::randn({12, 20}, harness::gpu()), c = angle.cos(), s = angle.sin();
  const at::Tensor lo = x.narrow(1, 0, 20), hi = x.narrow(1, 20, 20);
  const at::Tensor wanted = at::cat({lo * c - hi * s, lo * s + hi * c}, 1);
  if (!harness::same(apply_rotary(x, c, s), wanted))
    return false;
  // To refuse a strided table is as right as to handle it.
  try {
    return harness::same(apply_rotary(x, c, s.t().contiguous().t()), wanted);
  } catch (const c10::Error &error) {
    return std::string(error.what()).find("sin must be contiguous") != std::string::npos;
  }
}
#endif
