// Nothing makes the boxes' device current, so the launch goes to whichever GPU is.
#include <ATen/ATen.h>
#include <ATen/TensorUtils.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

template <typename T>
__global__ void BoxAreaKernel(const T* boxes, T* areas, const int64_t N) {
  const int64_t num_threads = gridDim.x * blockDim.x;
  for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += num_threads) {
    const T* box = boxes + i * 4;
    areas[i] = (box[2] - box[0]) * (box[3] - box[1]);
  }
}

at::Tensor BoxAreaCuda(const at::Tensor& boxes) { // expect: cuda-device-guard
  at::TensorArg boxes_t{boxes, "boxes", 1};
  at::CheckedFrom c = "BoxAreaCuda";
  at::checkDeviceType(c, {boxes}, at::kCUDA);
  at::checkContiguous(c, boxes_t);
  at::checkDim(c, boxes_t, 2);
  TORCH_CHECK(boxes.size(1) == 4, "boxes must have shape (N, 4)");

#ifdef FIXED
  at::cuda::CUDAGuard device_guard(boxes.device());
#endif
  cudaStream_t stream = at::cuda::getCurrentCUDAStream(); // expect: cuda-device-guard

  const int64_t N = boxes.size(0);
  at::Tensor areas = at::empty({N}, boxes.options());
  AT_DISPATCH_FLOATING_TYPES(boxes.scalar_type(), "box_area", ([&] { // expect: cuda-device-guard
    BoxAreaKernel<scalar_t><<<64, 128, 0, stream>>>( // expect: cuda-device-guard
        boxes.data_ptr<scalar_t>(), areas.data_ptr<scalar_t>(), N);
  }));
  AT_CUDA_CHECK(cudaGetLastError());
  return areas;
}

#ifdef VERIFY
#include "verify.h"
bool verify() {
  const at::Tensor boxes = at::rand({301, 4}, harness::otherGpu());
  const at::Tensor sides = boxes.narrow(1, 2, 2) - boxes.narrow(1, 0, 2);
  return harness::same(BoxAreaCuda(boxes), sides.select(1, 0) * sides.select(1, 1));
}
#endif
