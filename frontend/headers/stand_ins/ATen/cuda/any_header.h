// Stands in for ATen's headers for CUDA.
#include <cutidy_torch/installed.h>

#ifdef CUTIDY_TORCH_IS_INSTALLED
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#else
#include <cutidy_torch/aten_cuda.h>
#endif
