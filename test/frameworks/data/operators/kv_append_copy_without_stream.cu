// The copy of the keys is given the stream, and that of the values is not.
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

static void check_rows(const at::Tensor& t, const at::Tensor& like, const char* name) {
  TORCH_CHECK(t.is_cuda() && t.device() == like.device(), name, " is on the wrong device");
  TORCH_CHECK(t.scalar_type() == at::kHalf, name, " must be float16");
  TORCH_CHECK(t.dim() == 2 && t.size(1) == like.size(1), name, " has the wrong shape");
  TORCH_CHECK(t.is_contiguous(), name, " must be contiguous");
}

void kv_append(at::Tensor& k_cache, at::Tensor& v_cache, const at::Tensor& k, const at::Tensor& v,
               int64_t position) {
  check_rows(k, k, "k");
  check_rows(v, k, "v");
  check_rows(k_cache, k, "k_cache");
  check_rows(v_cache, k, "v_cache");
  TORCH_CHECK(v.size(0) == k.size(0) && v_cache.size(0) == k_cache.size(0));
  TORCH_CHECK(position >= 0 && position <= k_cache.size(0) - k.size(0), "the cache is full");

  const at::cuda::CUDAGuard guard(k.device());
  const auto stream = at::cuda::getCurrentCUDAStream();
  const int64_t offset = position * k.size(1);
  at::Half* k_dst = k_cache.data_ptr<at::Half>() + offset;
  at::Half* v_dst = v_cache.data_ptr<at::Half>() + offset;
  AT_CUDA_CHECK(cudaMemcpyAsync(k_dst, k.data_ptr(), k.nbytes(), cudaMemcpyDeviceToDevice, stream));
#ifdef FIXED
  AT_CUDA_CHECK(cudaMemcpyAsync(v_dst, v.data_ptr(), v.nbytes(), cudaMemcpyDeviceToDevice, stream));
#else
  AT_CUDA_CHECK(cudaMemcpyAsync(v_dst, v.data_ptr(), v.nbytes(), cudaMemcpyDeviceToDevice)); // expect: cuda-default-stream
#endif
}

TORCH_LIBRARY(kv_cache, m) {
  m.def("append(Tensor(a!) k_cache, Tensor(b!) v_cache, Tensor k, Tensor v, int position) -> ()");
  m.impl("append", c10::kCUDA, &kv_append);
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const auto half = harness::gpu(at::kHalf);
  at::Tensor keys = at::zeros({32, 64}, half), values = at::zeros({32, 64}, half);
  const at::Tensor k = at::randn({4, 64}, half), v = at::randn({4, 64}, half);
  const at::Tensor lateValues = harness::late(v);
  kv_append(keys, values, k, lateValues, 7);
  return harness::same(keys.narrow(0, 7, 4), k) && harness::same(values.narrow(0, 7, 4), v);
}
#endif
