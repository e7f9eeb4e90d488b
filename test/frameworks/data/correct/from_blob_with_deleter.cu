// Memory from cudaMalloc is neither leaked nor freed early: the tensor's deleter owns it.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

// Outside the caching allocator, so that the buffer can have an IPC handle to itself.
static torch::Tensor allocate_shareable(int64_t bytes, torch::Device device) {
  void* buffer = nullptr;
  C10_CUDA_CHECK(cudaMalloc(&buffer, bytes));
  auto release = [](void* p) { C10_CUDA_CHECK_WARN(cudaFree(p)); };
  return torch::from_blob(buffer, {bytes}, release, torch::dtype(torch::kUInt8).device(device));
}

torch::Tensor shareable_copy(const torch::Tensor& packet) {
  TORCH_CHECK(packet.is_cuda() && packet.is_contiguous() && packet.numel() > 0);
  TORCH_CHECK(packet.scalar_type() == torch::kUInt8);
  const c10::cuda::CUDAGuard guard(packet.device());

  torch::Tensor copy = allocate_shareable(packet.numel(), packet.device());
  // An element is one byte, so numel() is the size.
  C10_CUDA_CHECK(cudaMemcpyAsync(copy.data_ptr(), packet.data_ptr(), packet.numel(),
                                 cudaMemcpyDeviceToDevice, c10::cuda::getCurrentCUDAStream()));
  return copy.view(packet.sizes());
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor packet = at::randint(256, {33, 101}, harness::gpu(at::kByte));
  const at::Tensor got = shareable_copy(harness::late(packet));
  return harness::same(got, packet);
}
#endif
