// The host reads a CUDA counter through item(), whose wait also ends the copy queued before it.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <utility>

__global__ void positive_stats(const float *x, int64_t n, int *count, float *sum) {
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (x[i] > 0) {
      atomicAdd(count, 1);
      atomicAdd(sum, x[i]);
    }
  }
}

std::pair<int, float> count_and_sum_positive(const at::Tensor &input) {
  TORCH_CHECK(input.is_cuda() && input.scalar_type() == at::kFloat && input.numel() < (1 << 30));
  const c10::cuda::CUDAGuard guard(input.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  const c10::MaybeOwned<at::Tensor> x = input.expect_contiguous();

  at::Tensor count = at::zeros({}, input.options().dtype(at::kInt));
  at::Tensor sum = at::zeros({}, input.options());
  positive_stats<<<16, 256, 0, stream>>>(x->const_data_ptr<float>(), x->numel(),
                                         count.data_ptr<int>(), sum.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();

  at::Tensor sum_host = at::empty({1}, at::dtype(at::kFloat).pinned_memory(true));
  C10_CUDA_CHECK(cudaMemcpyAsync(sum_host.data_ptr(), sum.data_ptr(), sum.element_size(),
                                 cudaMemcpyDeviceToHost, stream));
  const int positives = count.item<int>();
  return {positives, sum_host.data_ptr<float>()[0]};
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({3001}, harness::gpu());
  const auto [count, sum] = count_and_sum_positive(harness::late(x));
  return count == (x > 0).sum().item<int64_t>() &&
         harness::same(at::scalar_tensor(sum), x.relu().sum());
}
#endif
