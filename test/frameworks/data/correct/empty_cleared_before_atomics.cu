// Three tensors from empty are added to atomically, and each has been cleared in a different way.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <tuple>

__global__ void moments_kernel(const float* x, const int64_t* group, int64_t n, int64_t groups,
                               float* count, float* sum, float* squares) {
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const int64_t g = group[i];
    if (g < 0 || g >= groups) continue;
    atomicAdd(&count[g], 1.f);
    atomicAdd(&sum[g], x[i]);
    atomicAdd(&squares[g], x[i] * x[i]);
  }
}

std::tuple<at::Tensor, at::Tensor, at::Tensor> group_moments(const at::Tensor& x,
                                                             const at::Tensor& group,
                                                             int64_t groups) {
  TORCH_CHECK(x.is_cuda() && group.device() == x.device());
  TORCH_CHECK(x.scalar_type() == at::kFloat && group.scalar_type() == at::kLong);
  TORCH_CHECK(x.is_contiguous() && group.is_contiguous());
  TORCH_CHECK(x.numel() == group.numel() && groups > 0);
  c10::cuda::OptionalCUDAGuard guard;
  guard.set_device(x.device());
  const auto stream = c10::cuda::getCurrentCUDAStream();

  auto count = at::empty({groups}, x.options());
  auto sum = at::empty({groups}, x.options());
  auto squares = at::empty({1, groups}, x.options());
  float* count_ptr = count.data_ptr<float>();
  count.zero_();
  C10_CUDA_CHECK(cudaMemsetAsync(sum.data_ptr(), 0, sum.numel() * sum.element_size(), stream));
  squares.view({-1}).fill_(0);

  moments_kernel<<<64, 256, 0, stream>>>(x.data_ptr<float>(), group.data_ptr<int64_t>(), x.numel(),
                                         groups, count_ptr, sum.data_ptr<float>(),
                                         squares.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return {count, sum, squares.squeeze(0)};
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({900}, harness::gpu()), zero = at::zeros({30}, harness::gpu());
  const at::Tensor group = at::randint(30, {900}, harness::gpu(at::kLong));
  harness::stall();
  harness::dirtyCache(zero.nbytes());
  const auto [count, sum, squares] = group_moments(x, group, 30);
  return harness::same(count, zero.index_add(0, group, at::ones_like(x))) &&
         harness::same(sum, zero.index_add(0, group, x)) &&
         harness::same(squares, zero.index_add(0, group, x * x));
}
#endif
