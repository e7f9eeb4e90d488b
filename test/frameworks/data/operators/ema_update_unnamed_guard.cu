// The guard has no name, so it is destroyed at the semicolon.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

struct EmaParams {
    float *__restrict__ average;
    const float *__restrict__ weights;
    int64_t count;
    float decay;
};

__global__ void ema_kernel(EmaParams params) {
    const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i >= params.count) { return; }
    params.average[i] = params.decay * params.average[i] + (1.f - params.decay) * params.weights[i];
}

void run_ema(const EmaParams &params, cudaStream_t stream) {
    constexpr int kNThreads = 512;
    ema_kernel<<<(params.count + kNThreads - 1) / kNThreads, kNThreads, 0, stream>>>(params); // expect: cuda-device-guard
    C10_CUDA_KERNEL_LAUNCH_CHECK();
}

void ema_update(at::Tensor &average, const at::Tensor &weights, double decay) { // expect: cuda-device-guard
    TORCH_CHECK(average.is_cuda() && weights.is_cuda());
    TORCH_CHECK(average.device() == weights.device());
    TORCH_CHECK(average.scalar_type() == at::kFloat && weights.scalar_type() == at::kFloat);
    TORCH_CHECK(average.is_contiguous() && weights.is_contiguous());
    TORCH_CHECK(average.numel() == weights.numel());
    if (average.numel() == 0) { return; }

    EmaParams params;
    params.average = static_cast<float *>(average.data_ptr());
    params.weights = static_cast<const float *>(weights.data_ptr());
    params.count = average.numel();
    params.decay = decay;

#ifdef FIXED
    at::cuda::CUDAGuard device_guard{average.device()};
#else
    at::cuda::CUDAGuard{average.device()}; // expect: cuda-device-guard
#endif
    auto stream = at::cuda::getCurrentCUDAStream().stream(); // expect: cuda-device-guard
    run_ema(params, stream); // expect: cuda-device-guard
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  at::Tensor average = at::randn({1500}, harness::otherGpu());
  const at::Tensor weights = at::randn({1500}, harness::otherGpu());
  const at::Tensor wanted = 0.9 * average + 0.1 * weights;
  ema_update(average, weights, 0.9);
  return harness::same(average, wanted);
}
#endif
