// The only guard is a local of the helper that allocates the output, and ends before the launch.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

namespace audio {
namespace {

constexpr int kThreads = 128;

__global__ void muLawKernel(const float* samples, float* encoded, int64_t length, float mu) {
  const int64_t i = static_cast<int64_t>(blockIdx.x) * kThreads + threadIdx.x;
  if (i < length) {
    encoded[i] = copysignf(log1pf(mu * fabsf(samples[i])) / log1pf(mu), samples[i]);
  }
}

torch::Tensor prepareOutput(const torch::Tensor& samples) {
  TORCH_CHECK(samples.device().is_cuda(), "samples must be on a CUDA device");
  TORCH_CHECK(samples.dtype() == torch::kFloat, "samples must be float32");
  TORCH_CHECK(samples.is_contiguous(), "samples must be contiguous");
  const c10::cuda::CUDAGuard guard(samples.device()); // expect: cuda-device-guard
  return torch::empty(samples.sizes(), samples.options());
}

} // namespace

torch::Tensor muLaw(const torch::Tensor& samples, double mu) { // expect: cuda-device-guard
  auto encoded = prepareOutput(samples);
#ifdef FIXED
  const c10::cuda::CUDAGuard guard(samples.device());
#endif
  const int64_t length = samples.numel();
  if (length > 0) {
    const auto stream = c10::cuda::getCurrentCUDAStream(); // expect: cuda-device-guard
    muLawKernel<<<(length + kThreads - 1) / kThreads, kThreads, 0, stream>>>( // expect: cuda-device-guard
        samples.data_ptr<float>(), encoded.data_ptr<float>(), length, static_cast<float>(mu));
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  }
  return encoded;
}

} // namespace audio

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({999}, harness::otherGpu());
  return harness::same(audio::muLaw(x, 255), x.sign() * (255 * x.abs()).log1p() / std::log(256.0));
}
#endif
