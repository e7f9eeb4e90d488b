// The kernel is given sizes().data(), which points into the tensor's record on the host.
#include <ATen/ATen.h>
#include <ATen/ceil_div.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

__global__ void unravel_kernel(const int64_t *flat, const int64_t *shape, int64_t *coords,
                               int64_t count, int64_t ndim) {
  const int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i >= count)
    return;
  int64_t rest = flat[i];
  for (int64_t d = ndim - 1; d >= 0; --d) {
    coords[i * ndim + d] = rest % shape[d]; // expect: cuda-host-pointer-on-device
    rest /= shape[d]; // expect: cuda-host-pointer-on-device
  }
}

// Only the shape of `volume` is used.
at::Tensor unravel_like(const at::Tensor &flat, const at::Tensor &volume) {
  TORCH_CHECK_VALUE(flat.is_cuda() && flat.is_contiguous(), "flat: not dense, or not on a GPU");
  TORCH_CHECK_TYPE(flat.scalar_type() == at::kLong, "flat: not int64");
  TORCH_CHECK_VALUE(volume.dim() > 0 && volume.numel() > 0, "volume: empty");
  const c10::cuda::CUDAGuard guard(flat.device());

  const int64_t count = flat.numel();
  auto coords = at::empty({count, volume.dim()}, flat.options());
  if (count == 0)
    return coords;
#ifdef FIXED
  const auto shape_on_device = at::tensor(volume.sizes(), flat.options());
  const int64_t *shape = shape_on_device.const_data_ptr<int64_t>();
#else
  const int64_t *shape = volume.sizes().data(); // expect: cuda-host-pointer-on-device
#endif
  const auto stream = c10::cuda::getCurrentCUDAStream();
  unravel_kernel<<<at::ceil_div<int64_t>(count, 256), 256, 0, stream>>>( // expect: cuda-host-pointer-on-device
      flat.const_data_ptr<int64_t>(), shape, coords.mutable_data_ptr<int64_t>(), count, // expect: cuda-host-pointer-on-device
      volume.dim());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return coords;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor volume = at::ones({5, 7, 9}, harness::gpu());
  const at::Tensor flat = at::arange(volume.numel(), harness::gpu(at::kLong));
  return harness::same(unravel_like(flat, volume), volume.cpu().nonzero());
}
#endif
