// Each copy is given numel() as its size in bytes, so it moves a quarter of the gradient.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

#include <vector>

at::Tensor flatten_grads(const std::vector<at::Tensor>& grads) {
  TORCH_CHECK(!grads.empty(), "nothing to flatten");
  int64_t total = 0;
  for (const auto& g : grads) {
    TORCH_CHECK(g.is_cuda() && g.device() == grads[0].device(), "gradients must share a GPU");
    TORCH_CHECK(g.scalar_type() == at::kFloat, "gradients must be float32");
    TORCH_CHECK(g.is_contiguous(), "gradients must be contiguous");
    total += g.numel();
  }

  c10::cuda::CUDAGuard guard(grads[0].device());
  auto stream = c10::cuda::getCurrentCUDAStream();
  auto bucket = at::empty({total}, grads[0].options());
  float* cursor = bucket.data_ptr<float>();
  for (const auto& g : grads) {
#ifdef FIXED
    C10_CUDA_CHECK(cudaMemcpyAsync(cursor, g.data_ptr<float>(), g.numel() * sizeof(float),
                                   cudaMemcpyDeviceToDevice, stream));
#else
    C10_CUDA_CHECK(cudaMemcpyAsync(cursor, g.data_ptr<float>(), g.numel(), // expect: cuda-size-mismatch
                                   cudaMemcpyDeviceToDevice, stream));
#endif
    cursor += g.numel();
  }
  return bucket;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor a = at::randn({8, 12}, harness::gpu()), b = at::randn({40}, harness::gpu());
  const at::Tensor got = flatten_grads({a, b});
  return harness::same(got, at::cat({a.flatten(), b}));
}
#endif
