// The kernel reads one CPU tensor and writes another, which the host then reads. Both are pinned.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <vector>

__global__ void probe_kernel(const float* field, int64_t size, const int64_t* where, float* readings,
                             int64_t probes) {
  for (int64_t p = threadIdx.x; p < probes; p += blockDim.x) {
    const int64_t at = where[p];
    readings[p] = at >= 0 && at < size ? field[at] : 0.f;
  }
}

std::vector<float> read_probes(const torch::Tensor& field, const torch::Tensor& where_cpu) {
  TORCH_CHECK(field.is_cuda() && field.is_contiguous() && field.dtype() == torch::kFloat);
  TORCH_CHECK(where_cpu.is_cpu() && where_cpu.dtype() == torch::kLong && where_cpu.numel() > 0);
  const c10::cuda::CUDAGuard guard(field.device());
  const auto stream = c10::cuda::getCurrentCUDAStream();

  const torch::Tensor where = where_cpu.contiguous().pin_memory();
  const int64_t probes = where.numel();
  torch::Tensor readings = torch::empty({probes}, torch::dtype(torch::kFloat).pinned_memory(true));
  probe_kernel<<<1, 128, 0, stream>>>(field.data_ptr<float>(), field.numel(),
                                      where.data_ptr<int64_t>(), readings.data_ptr<float>(), probes);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  stream.synchronize();
  const float* first = readings.data_ptr<float>();
  return std::vector<float>(first, first + probes);
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor field = at::randn({1000}, harness::gpu());
  const at::Tensor where = at::randint(1000, {200}, at::kLong);
  const at::Tensor got = at::tensor(read_probes(harness::late(field), where), at::kFloat);
  return harness::same(got, field.cpu().index_select(0, where));
}
#endif
