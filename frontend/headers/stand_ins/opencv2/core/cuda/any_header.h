// Stands in for OpenCV's helpers for kernels. Programs that do not include one often define these.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <cuda_runtime.h>

#ifndef cudaSafeCall
#define cudaSafeCall(call) CV_Assert((call) == cudaSuccess)
#endif

#if defined(CUTIDY_OPENCV_IS_MISSING) && !defined(CUTIDY_OPENCV_DEVICE)
#define CUTIDY_OPENCV_DEVICE
namespace cv::cuda::device {
__host__ __device__ constexpr int divUp(int total, int part) {
  return (total + part - 1) / part;
}
template <class To, class From>
__device__ To saturate_cast(From value);
} // namespace cv::cuda::device
#endif
