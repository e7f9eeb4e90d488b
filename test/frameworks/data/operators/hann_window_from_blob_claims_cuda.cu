// from_blob is told that a std::vector's memory is on the GPU; options do not move it there.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <cmath>
#include <vector>

__global__ void apply_window(const float *frames, const float *window, float *out, int64_t len) {
  const int64_t start = blockIdx.x * len;
  for (int64_t k = threadIdx.x; k < len; k += blockDim.x)
    out[start + k] = frames[start + k] * window[k]; // expect: cuda-host-pointer-on-device
}

at::Tensor hann_frames(const at::Tensor &frames_in) {
  TORCH_CHECK(frames_in.is_cuda() && frames_in.scalar_type() == at::kFloat);
  TORCH_CHECK(frames_in.dim() == 2 && frames_in.size(0) > 0 && frames_in.size(1) > 1);
  const c10::cuda::CUDAGuard guard(frames_in.device());
  const at::Tensor frames = frames_in.contiguous();

  const int64_t len = frames.size(1);
  std::vector<float> taps(len);
  for (int64_t k = 0; k < len; ++k)
    taps[k] = 0.5 - 0.5 * std::cos(2 * M_PI * k / len);
#ifdef FIXED
  const at::Tensor window = at::from_blob(taps.data(), {len}, at::kFloat).to(frames.device());
#else
  const at::Tensor window = at::from_blob(taps.data(), {len}, frames.options()); // expect: cuda-host-pointer-on-device
#endif

  at::Tensor out = at::empty_like(frames);
  apply_window<<<frames.size(0), 256, 0, c10::cuda::getCurrentCUDAStream()>>>( // expect: cuda-host-pointer-on-device
      frames.data_ptr<float>(), window.data_ptr<float>(), out.data_ptr<float>(), len); // expect: cuda-host-pointer-on-device
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor frames = at::randn({6, 400}, harness::gpu());
  return harness::same(hann_frames(frames), frames * at::hann_window(400, harness::gpu()));
}
#endif
