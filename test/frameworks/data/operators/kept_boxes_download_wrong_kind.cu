// Flags are copied from a CUDA tensor to a CPU tensor with cudaMemcpyHostToDevice.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#include <vector>

__global__ void threshold_kernel(const int64_t n_boxes, const float thresh, const float *scores,
                                 int *keep) {
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n_boxes; i += blockDim.x * gridDim.x)
    keep[i] = scores[i] > thresh;
}

std::vector<int64_t> kept_boxes(const at::Tensor &scores, float thresh) {
  AT_ASSERTM(scores.is_cuda(), "scores must be a CUDA tensor");
  AT_ASSERTM(scores.is_contiguous(), "scores must be contiguous");
  AT_ASSERTM(scores.scalar_type() == at::kFloat, "scores must be float32");
  at::cuda::CUDAGuard device_guard(scores.device());
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();

  const int64_t n_boxes = scores.numel();
  at::Tensor keep = at::empty({n_boxes}, scores.options().dtype(at::kInt));
  threshold_kernel<<<32, 64, 0, stream>>>(n_boxes, thresh, scores.data_ptr<float>(),
                                          keep.data_ptr<int>());
  AT_CUDA_CHECK(cudaGetLastError());

  at::Tensor keep_cpu = at::empty({n_boxes}, at::device(at::kCPU).dtype(at::kInt));
  int *keep_host = keep_cpu.data_ptr<int>();
#ifdef FIXED
  AT_CUDA_CHECK(cudaMemcpyAsync(keep_host, keep.data_ptr<int>(), sizeof(int) * n_boxes,
                                cudaMemcpyDeviceToHost, stream));
#else
  AT_CUDA_CHECK(cudaMemcpyAsync(keep_host, keep.data_ptr<int>(), sizeof(int) * n_boxes, // expect: cuda-copy-direction
                                cudaMemcpyHostToDevice, stream)); // expect: cuda-copy-direction
#endif
  AT_CUDA_CHECK(cudaStreamSynchronize(stream));

  std::vector<int64_t> kept;
  for (int64_t i = 0; i < n_boxes; i++)
    if (keep_host[i]) kept.push_back(i);
  return kept;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor scores = at::rand({500}, harness::gpu());
  const at::Tensor got = at::tensor(kept_boxes(scores, 0.5f), at::kLong);
  return harness::same(got, (scores > 0.5).nonzero().squeeze(1));
}
#endif
