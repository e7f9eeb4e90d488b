// One launch is on a stream that is not the current one, forked and joined with events, and
// sizes().data() reaches the kernels only as a copy inside a struct.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <cstring>
#include <vector>

struct Shape {
  int64_t extent[2];
};

__global__ void sum_rows(const float* m, Shape shape, float* out) {
  const int64_t r = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (r >= shape.extent[0]) return;
  float total = 0;
  for (int64_t c = 0; c < shape.extent[1]; ++c) total += m[r * shape.extent[1] + c];
  out[r] = total;
}

__global__ void sum_columns(const float* m, Shape shape, float* out) {
  const int64_t c = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (c >= shape.extent[1]) return;
  float total = 0;
  for (int64_t r = 0; r < shape.extent[0]; ++r) total += m[r * shape.extent[1] + c];
  out[c] = total;
}

std::vector<at::Tensor> marginals(const at::Tensor& m) {
  TORCH_CHECK(m.is_cuda() && m.is_contiguous() && m.scalar_type() == at::kFloat);
  TORCH_CHECK(m.dim() == 2 && m.size(0) > 0 && m.size(1) > 0);
  const c10::cuda::CUDAGuard guard(m.device());
  Shape shape;
  std::memcpy(shape.extent, m.sizes().data(), sizeof shape.extent);
  at::Tensor rows = at::empty({m.size(0)}, m.options());
  at::Tensor columns = at::empty({m.size(1)}, m.options());

  const auto current = c10::cuda::getCurrentCUDAStream();
  const auto side = c10::cuda::getStreamFromPool();
  at::cuda::CUDAEvent ready, done;
  ready.record(current);
  ready.block(side);
  sum_rows<<<(m.size(0) + 63) / 64, 64, 0, current>>>(m.data_ptr<float>(), shape,
                                                      rows.data_ptr<float>());
  sum_columns<<<(m.size(1) + 63) / 64, 64, 0, side>>>(m.data_ptr<float>(), shape,
                                                      columns.data_ptr<float>());
  done.record(side);
  done.block(current);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return {rows, columns};
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor m = at::randn({45, 130}, harness::gpu());
  const std::vector<at::Tensor> got = marginals(harness::late(m));
  return harness::same(at::cat(got), at::cat({m.sum(1), m.sum(0)}));
}
#endif
