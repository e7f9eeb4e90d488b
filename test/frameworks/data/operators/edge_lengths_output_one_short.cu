// A closed polygon has as many edges as vertices, and the output is sized for an open path.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

namespace {

constexpr int64_t cdiv(int64_t a, int64_t b) { return (a + b - 1) / b; }

__global__ void edge_lengths_kernel(const float *xy, float *lengths, int64_t vertices) {
  const int64_t v = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (v >= vertices)
    return;
  const int64_t next = v + 1 == vertices ? 0 : v + 1;
  lengths[v] = hypotf(xy[2 * next] - xy[2 * v], xy[2 * next + 1] - xy[2 * v + 1]); // expect: cuda-kernel-overflow
}

} // namespace

at::Tensor edge_lengths(const at::Tensor &polygon) {
  TORCH_CHECK(polygon.is_cuda() && polygon.is_contiguous() && polygon.dtype() == at::kFloat);
  TORCH_CHECK(polygon.dim() == 2 && polygon.size(1) == 2, "polygon must be [V, 2]");
  const int64_t vertices = polygon.size(0);
  TORCH_CHECK(vertices >= 3, "a polygon has at least 3 vertices");
  const c10::cuda::CUDAGuard guard(polygon.device());

#ifdef FIXED
  auto lengths = at::empty({vertices}, polygon.options());
#else
  auto lengths = at::empty({vertices - 1}, polygon.options()); // expect: cuda-kernel-overflow
#endif
  edge_lengths_kernel<<<cdiv(vertices, 128), 128, 0, c10::cuda::getCurrentCUDAStream()>>>( // expect: cuda-kernel-overflow
      polygon.data_ptr<float>(), lengths.data_ptr<float>(), vertices); // expect: cuda-kernel-overflow
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return lengths;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor polygon = at::randn({257, 2}, harness::gpu());
  const at::Tensor wanted = (polygon.roll(-1, 0) - polygon).square().sum(1).sqrt();
  return harness::same(edge_lengths(polygon), wanted);
}
#endif
