// The float copy of the scales dies at the semicolon, and the output is given its memory.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void dequantize_kernel(const int8_t* q, const float* scales, float* out, int64_t n)
{
    int64_t i = (int64_t) blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] += q[i] * scales[i]; // expect: cuda-use-after-free
}

torch::Tensor dequantize(torch::Tensor q, torch::Tensor scales, double zero_point)
{
    TORCH_CHECK(q.is_cuda() && scales.device() == q.device(), "q and scales must share a GPU");
    TORCH_CHECK(q.dtype() == torch::kInt8, "q must be int8");
    TORCH_CHECK(scales.dtype() == torch::kHalf, "scales must be float16");
    TORCH_CHECK(q.is_contiguous() && scales.is_contiguous(), "q and scales must be contiguous");
    TORCH_CHECK(q.numel() > 0 && scales.numel() == q.numel(), "there must be one scale per value");
    const at::cuda::OptionalCUDAGuard device_guard(device_of(q));

#ifdef FIXED
    torch::Tensor scales_f32 = scales.to(torch::kFloat);
    const float* scales_ptr = scales_f32.data_ptr<float>();
#else
    const float* scales_ptr = scales.to(torch::kFloat).data_ptr<float>(); // expect: cuda-use-after-free
#endif
    torch::Tensor out = torch::full(q.sizes(), zero_point, q.options().dtype(torch::kFloat));

    int64_t n = q.numel();
    dequantize_kernel<<<(n + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>> // expect: cuda-use-after-free
    (
        q.data_ptr<int8_t>(),
        scales_ptr, // expect: cuda-use-after-free
        out.data_ptr<float>(),
        n
    );
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return out;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor q = at::randint(-100, 100, {900}, harness::gpu(at::kChar));
  const at::Tensor scales = at::rand({900}, harness::gpu(at::kHalf));
  const at::Tensor got = dequantize(q, scales, 0.5);
  return harness::same(got, q.to(at::kFloat) * scales.to(at::kFloat) + 0.5);
}
#endif
