// The last prefix sum is read on the host through the data pointer of a CUDA tensor.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void fill_segment_ids(const int64_t *ends, int64_t *ids, int64_t total) {
  const int64_t segment = blockIdx.x;
  const int64_t begin = segment == 0 ? 0 : ends[segment - 1];
  for (int64_t i = begin + threadIdx.x; i < ends[segment] && i < total; i += blockDim.x)
    ids[i] = segment;
}

at::Tensor segment_ids(const at::Tensor &counts) {
  TORCH_CHECK(counts.is_cuda(), "counts must be a CUDA tensor");
  TORCH_CHECK(counts.dim() == 1 && counts.scalar_type() == at::kLong, "counts must be int64[n]");
  const int64_t n = counts.size(0);
  TORCH_CHECK(n > 0, "counts must not be empty");
  const c10::cuda::CUDAGuard guard(counts.device());

  const at::Tensor ends = counts.clamp_min(0).cumsum(0).contiguous();
  const int64_t *ends_data = ends.data_ptr<int64_t>();
#ifdef FIXED
  const int64_t total = ends[n - 1].item<int64_t>();
#else
  const int64_t total = ends_data[n - 1]; // expect: cuda-host-deref
#endif
  at::Tensor ids = at::empty({total}, counts.options());
  fill_segment_ids<<<n, 32, 0, c10::cuda::getCurrentCUDAStream()>>>(
      ends_data, ids.data_ptr<int64_t>(), total);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return ids;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor counts = at::randint(50, {23}, harness::gpu(at::kLong));
  return harness::same(segment_ids(counts), at::repeat_interleave(counts.cpu()));
}
#endif
