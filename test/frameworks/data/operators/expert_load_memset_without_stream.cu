// The counters are cleared on the default stream, and counted into on the current one.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

namespace moe {

__global__ void count_tokens_kernel(const int32_t* expert_ids, int32_t* load, int64_t num_tokens,
                                    int64_t num_experts) {
  for (int64_t t = blockIdx.x * blockDim.x + threadIdx.x; t < num_tokens;
       t += blockDim.x * gridDim.x) {
    const int32_t e = expert_ids[t];
    if (e >= 0 && e < num_experts) atomicAdd(load + e, 1);
  }
}

at::Tensor expert_load(const at::Tensor& expert_ids, int64_t num_experts) {
  TORCH_CHECK(expert_ids.is_cuda() && expert_ids.is_contiguous());
  TORCH_CHECK(expert_ids.dtype() == at::kInt);
  TORCH_CHECK(num_experts > 0);
  c10::cuda::CUDAGuard guard(expert_ids.device());
  cudaStream_t stream = c10::cuda::getCurrentCUDAStream();

  at::Tensor load = at::empty({num_experts}, expert_ids.options());
  int32_t* load_ptr = load.data_ptr<int32_t>();
#ifdef FIXED
  C10_CUDA_CHECK(cudaMemsetAsync(load_ptr, 0, num_experts * sizeof(int32_t), stream));
#else
  C10_CUDA_CHECK(cudaMemset(load_ptr, 0, num_experts * sizeof(int32_t))); // expect: cuda-default-stream|cuda-stream-race
#endif
  count_tokens_kernel<<<128, 256, 0, stream>>>( // expect: cuda-stream-race
      expert_ids.data_ptr<int32_t>(), load_ptr, expert_ids.numel(), num_experts);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return load;
}

}  // namespace moe

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor ids = at::randint(64, {5000}, harness::gpu(at::kInt));
  // The junk is queued behind the stall, so it lands after a memset that does not wait.
  harness::stall();
  harness::dirtyCache(64 * 4);
  const at::Tensor got = moe::expert_load(ids, 64);
  return harness::same(got, at::bincount(ids.cpu(), {}, 64));
}
#endif
