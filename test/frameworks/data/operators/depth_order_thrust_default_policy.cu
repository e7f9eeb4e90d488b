// thrust::device sorts on the default stream, while the keys are made on the current one.
#include <torch/types.h>

#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

torch::Tensor DepthOrder(const torch::Tensor& depths)
{
	TORCH_CHECK(depths.is_cuda(), "depths must be on the GPU");
	TORCH_CHECK(depths.dim() == 1 && depths.dtype() == torch::kFloat32, "depths must be float[P]");
	const c10::cuda::CUDAGuard guard(depths.device());

	const int64_t P = depths.size(0);
	torch::Tensor keys = depths.clone(torch::MemoryFormat::Contiguous);
	torch::Tensor order = torch::arange(P, depths.options().dtype(torch::kInt64));
	float* first = keys.data_ptr<float>();

#ifdef FIXED
	auto policy = thrust::cuda::par.on(at::cuda::getCurrentCUDAStream());
	thrust::stable_sort_by_key(policy, first, first + P, order.data_ptr<int64_t>());
#else
	thrust::stable_sort_by_key(thrust::device, first, first + P, order.data_ptr<int64_t>()); // expect: cuda-default-stream
#endif
	return order;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor depths = at::randperm(2000, harness::gpu());
  const at::Tensor got = DepthOrder(harness::late(depths));
  return harness::same(got, depths.cpu().argsort());
}
#endif
