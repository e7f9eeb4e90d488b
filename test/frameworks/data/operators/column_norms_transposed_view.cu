// t() only swaps the strides, but the kernel reads its result as dense rows.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void row_norms(const float *m, float *norms, long rows, long cols) {
  long r = blockIdx.x * (long)blockDim.x + threadIdx.x;
  if (r >= rows) return;
  float acc = 0;
  for (long c = 0; c < cols; c++) acc += m[r * cols + c] * m[r * cols + c]; // expect: cuda-tensor-layout
  norms[r] = sqrtf(acc);
}

at::Tensor column_norms(at::Tensor weight) {
  TORCH_CHECK(weight.is_cuda() && weight.is_contiguous(), "need a contiguous CUDA tensor");
  TORCH_CHECK(weight.dim() == 2 && weight.scalar_type() == at::kFloat, "need a float matrix");
  at::DeviceGuard guard(weight.device());

#ifdef FIXED
  auto wt = weight.t().contiguous();
#else
  auto wt = weight.t(); // expect: cuda-tensor-layout
#endif
  long rows = wt.size(0), cols = wt.size(1);
  auto norms = weight.new_empty({rows});
  if (rows == 0) return norms;
  row_norms<<<(rows + 63) / 64, 64, 0, c10::cuda::getCurrentCUDAStream()>>>( // expect: cuda-tensor-layout
      wt.data_ptr<float>(), norms.data_ptr<float>(), rows, cols); // expect: cuda-tensor-layout
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return norms;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor weight = at::randn({37, 90}, harness::gpu());
  return harness::same(column_norms(weight), weight.square().sum(0).sqrt());
}
#endif
