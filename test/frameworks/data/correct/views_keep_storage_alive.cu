// Pointers outlive the temporary views that they came from, but not the storage. Each view is dense.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void butterfly(const float *even, const float *odd, float *sums, float *differences,
                          int64_t n) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) {
    sums[i] = even[i] + odd[i];
    differences[i] = even[i] - odd[i];
  }
}

// One level of the Haar transform of [2, n] halves, as a flat tensor.
at::Tensor haar_level(const at::Tensor &halves) {
  TORCH_CHECK(halves.is_cuda() && halves.is_contiguous() && halves.scalar_type() == at::kFloat);
  TORCH_CHECK(halves.dim() == 2 && halves.size(0) == 2 && halves.size(1) > 0);
  const c10::cuda::CUDAGuard guard(halves.device());
  const int64_t n = halves.size(1);

  const float *even = halves.select(0, 0).data_ptr<float>();
  const float *odd = halves[1].data_ptr<float>();
  at::Tensor flat;
  float *sums = nullptr;
  {
    at::Tensor both = at::empty({2, n}, halves.options());
    sums = both.data_ptr<float>();
    flat = both.view({-1});
  }
  float *differences = flat.narrow(0, n, n).data_ptr<float>();

  butterfly<<<(n + 127) / 128, 128, 0, c10::cuda::getCurrentCUDAStream()>>>(even, odd, sums,
                                                                            differences, n);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return flat;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor x = at::randn({2, 333}, harness::gpu());
  const at::Tensor got = haar_level(x);
  harness::dirtyCache(got.nbytes());
  return harness::same(got, at::cat({x[0] + x[1], x[0] - x[1]}));
}
#endif
