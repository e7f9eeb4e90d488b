// The camera matrix is checked to be on the GPU, then read on the host through an accessor.
#include <torch/types.h>

#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>

using Matrix = torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits>;

__global__ void project_kernel(const Matrix points, Matrix pixels, float fx, float fy, float cx,
                               float cy) {
  const int n = blockIdx.x * blockDim.x + threadIdx.x;
  if (n < points.size(0)) {
    pixels[n][0] = fx * points[n][0] / points[n][2] + cx;
    pixels[n][1] = fy * points[n][1] / points[n][2] + cy;
  }
}

torch::Tensor project_points(torch::Tensor points, torch::Tensor intrinsics) {
  TORCH_CHECK(points.is_cuda() && intrinsics.is_cuda());
  TORCH_CHECK(points.get_device() == intrinsics.get_device());
  TORCH_CHECK(points.dtype() == torch::kF32 && intrinsics.dtype() == torch::kF32);
  TORCH_CHECK(points.dim() == 2 && points.size(1) == 3);
  TORCH_CHECK(intrinsics.dim() == 2 && intrinsics.size(0) == 3 && intrinsics.size(1) == 3);
  const c10::cuda::CUDAGuard guard(points.device());

#ifdef FIXED
  intrinsics = intrinsics.cpu();
#endif
  auto K = intrinsics.accessor<float, 2>(); // expect: cuda-host-deref
  const float fx = K[0][0], fy = K[1][1]; // expect: cuda-host-deref
  const float cx = K[0][2], cy = K[1][2]; // expect: cuda-host-deref

  const auto num = points.size(0);
  auto pixels = torch::empty({num, 2}, points.options());
  if (num == 0)
    return pixels;
  project_kernel<<<(num + 255) / 256, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      points.packed_accessor32<float, 2, torch::RestrictPtrTraits>(),
      pixels.packed_accessor32<float, 2, torch::RestrictPtrTraits>(), fx, fy, cx, cy);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return pixels;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor points = at::rand({300, 3}, harness::gpu()) + 1;
  const at::Tensor k = at::rand({3, 3}, harness::gpu());
  const at::Tensor flat = points.narrow(1, 0, 2) / points.narrow(1, 2, 1);
  const at::Tensor wanted = flat * k.diagonal().narrow(0, 0, 2) + k.select(1, 2).narrow(0, 0, 2);
  return harness::same(project_points(points, k), wanted);
}
#endif
