// The helper's stream parameter defaults to 0, and the operator leaves it out of the real scan.
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <cub/device/device_scan.cuh>

#include <limits>

namespace {

void exclusive_scan(void *scratch, size_t &scratch_bytes, const int *in, int *out, int n,
                    cudaStream_t stream = 0) { // expect: cuda-default-stream
  C10_CUDA_CHECK(cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, in, out, n, stream)); // expect: cuda-default-stream
}

} // namespace

at::Tensor row_offsets(const at::Tensor &row_lengths) {
  TORCH_CHECK(row_lengths.is_cuda(), "row_lengths: expected a CUDA tensor");
  TORCH_CHECK(row_lengths.scalar_type() == at::ScalarType::Int, "row_lengths: expected int32");
  TORCH_CHECK(row_lengths.numel() <= std::numeric_limits<int>::max(), "row_lengths: too long");
  const c10::cuda::CUDAGuard guard{row_lengths.device()};

  const auto lengths = row_lengths.contiguous();
  auto offsets = at::empty_like(lengths);
  const int rows = static_cast<int>(lengths.numel());
  if (rows == 0)
    return offsets;

  const int *in = lengths.const_data_ptr<int>();
  int *out = offsets.mutable_data_ptr<int>();
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream().stream();
  size_t bytes = 0;
  exclusive_scan(nullptr, bytes, in, out, rows, stream);
  auto scratch = at::empty({static_cast<int64_t>(bytes)}, lengths.options().dtype(at::kByte));
#ifdef FIXED
  exclusive_scan(scratch.data_ptr(), bytes, in, out, rows, stream);
#else
  exclusive_scan(scratch.data_ptr(), bytes, in, out, rows); // expect: cuda-default-stream
#endif
  return offsets;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor lengths = at::randint(1, 9, {777}, harness::gpu(at::kInt));
  const at::Tensor got = row_offsets(harness::late(lengths));
  return harness::same(got, lengths.cpu().cumsum(0) - lengths.cpu());
}
#endif
