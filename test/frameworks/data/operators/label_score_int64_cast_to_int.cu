// The labels are checked to be int64, and their untyped pointer is cast to 32-bit integers.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

template <typename Label>
__global__ void label_score(const float* scores, const Label* labels, float* picked, int64_t batch,
                            int64_t classes)
{
    const int64_t b = blockIdx.x * static_cast<int64_t>(blockDim.x) + threadIdx.x;
    if (b < batch)
    {
        const Label label = labels[b]; // expect: cuda-type-mismatch
        picked[b] = (label >= 0 && label < classes) ? scores[b * classes + label] : 0.0f;
    }
}

at::Tensor pick_label_scores(at::Tensor const& scores, at::Tensor const& labels)
{
    TORCH_CHECK(scores.is_cuda() && labels.device() == scores.device());
    TORCH_CHECK(scores.is_contiguous() && labels.is_contiguous());
    TORCH_CHECK(scores.scalar_type() == at::kFloat);
    TORCH_CHECK(labels.scalar_type() == at::kLong);
    TORCH_CHECK(scores.dim() == 2 && labels.numel() == scores.size(0));
    at::cuda::CUDAGuard const guard(scores.device());

    auto const batch = scores.size(0);
    auto picked = at::empty({batch}, scores.options());
    if (batch == 0)
    {
        return picked;
    }
    auto const* scoresPtr = reinterpret_cast<float const*>(scores.data_ptr());
#ifdef FIXED
    auto const* labelsPtr = reinterpret_cast<int64_t const*>(labels.data_ptr());
#else
    auto const* labelsPtr = reinterpret_cast<int32_t const*>(labels.data_ptr()); // expect: cuda-type-mismatch
#endif
    auto stream = at::cuda::getCurrentCUDAStream(scores.get_device());
    label_score<<<(batch + 255) / 256, 256, 0, stream>>>( // expect: cuda-type-mismatch
        scoresPtr, labelsPtr, reinterpret_cast<float*>(picked.data_ptr()), batch, scores.size(1)); // expect: cuda-type-mismatch
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return picked;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor scores = at::randn({70, 10}, harness::gpu());
  const at::Tensor labels = at::randint(10, {70}, harness::gpu(at::kLong));
  const at::Tensor wanted = scores.gather(1, labels.unsqueeze(1)).squeeze(1);
  return harness::same(pick_label_scores(scores, labels), wanted);
}
#endif
