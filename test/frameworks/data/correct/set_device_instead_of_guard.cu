// No guard object: cudaSetDevice selects the tensor's GPU, and the old one is put back afterwards.
#include <torch/types.h>

#include <ATen/cuda/CUDAContext.h>

#define THREADS 1024
#define BLOCKS(N) (N + THREADS - 1) / THREADS

__global__ void degree_kernel(const int64_t *rowptr, int64_t *degree, int64_t rows) {
  int64_t row = (int64_t)blockDim.x * blockIdx.x + threadIdx.x;
  if (row < rows)
    degree[row] = rowptr[row + 1] - rowptr[row];
}

torch::Tensor degree_cuda(torch::Tensor rowptr) {
  AT_ASSERTM(rowptr.device().is_cuda(), "rowptr must be a CUDA tensor");
  AT_ASSERTM(rowptr.scalar_type() == torch::kLong, "rowptr must be int64");
  AT_ASSERTM(rowptr.dim() == 1 && rowptr.numel() > 1, "rowptr must describe at least one row");
  rowptr = rowptr.contiguous();
  auto rows = rowptr.numel() - 1;
  auto degree = torch::empty({rows}, rowptr.options());

  int previous = 0;
  AT_CUDA_CHECK(cudaGetDevice(&previous));
  AT_CUDA_CHECK(cudaSetDevice(rowptr.get_device()));
  auto stream = at::cuda::getCurrentCUDAStream();
  degree_kernel<<<BLOCKS(rows), THREADS, 0, stream>>>(rowptr.data_ptr<int64_t>(),
                                                      degree.data_ptr<int64_t>(), rows);
  const cudaError_t launched = cudaGetLastError();
  AT_CUDA_CHECK(cudaSetDevice(previous));
  AT_CUDA_CHECK(launched);
  return degree;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor rowptr = at::randint(9, {1500}, harness::otherGpu(at::kLong)).cumsum(0);
  return harness::same(degree_cuda(rowptr), rowptr.diff());
}
#endif
