// The gradient comes from empty_like, and the kernel only ever adds to it.
#include <ATen/ATen.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#define CUDA_1D_KERNEL_LOOP(i, n)                                  \
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); \
       i += blockDim.x * gridDim.x)

template <typename T>
__global__ void lookup_backward_kernel(int64_t nthreads, const T* grad, const int64_t* ids,
                                       int64_t vocab, int64_t width, T* grad_table) {
  CUDA_1D_KERNEL_LOOP(index, nthreads) {
    const int64_t id = ids[index / width];
    if (id < 0 || id >= vocab) continue;
    gpuAtomicAdd(grad_table + id * width + index % width, grad[index]); // expect: cuda-uninitialized-read
  }
}

at::Tensor lookup_backward(const at::Tensor& grad, const at::Tensor& ids, const at::Tensor& table) {
  TORCH_CHECK(grad.is_cuda() && ids.device() == grad.device() && table.device() == grad.device());
  TORCH_CHECK(grad.is_contiguous() && ids.is_contiguous() && table.is_contiguous());
  TORCH_CHECK(ids.scalar_type() == at::kLong && grad.scalar_type() == table.scalar_type());
  TORCH_CHECK(grad.dim() == 2 && table.dim() == 2 && grad.size(1) == table.size(1));
  TORCH_CHECK(ids.numel() == grad.size(0));
  at::cuda::CUDAGuard device_guard(grad.device());
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();

#ifdef FIXED
  at::Tensor grad_table = at::zeros_like(table);
#else
  at::Tensor grad_table = at::empty_like(table); // expect: cuda-uninitialized-read
#endif
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(grad.scalar_type(), "lookup_backward", [&] { // expect: cuda-uninitialized-read
    lookup_backward_kernel<scalar_t><<<512, 256, 0, stream>>>( // expect: cuda-uninitialized-read
        grad.numel(), grad.data_ptr<scalar_t>(), ids.data_ptr<int64_t>(), table.size(0),
        table.size(1), grad_table.data_ptr<scalar_t>()); // expect: cuda-uninitialized-read
  });
  AT_CUDA_CHECK(cudaGetLastError());
  return grad_table;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor table = at::zeros({50, 16}, harness::gpu());
  const at::Tensor grad = at::randn({200, 16}, harness::gpu());
  const at::Tensor ids = at::randint(50, {200}, harness::gpu(at::kLong));
  harness::dirtyCache(table.nbytes());
  const at::Tensor got = lookup_backward(grad, ids, table);
  return harness::same(got, table.index_add(0, ids, grad));
}
#endif
