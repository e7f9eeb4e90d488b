// Stands in for c10's headers for CUDA.
#include <cutidy_torch/installed.h>

#ifdef CUTIDY_TORCH_IS_INSTALLED
#include <c10/cuda/CUDAGuard.h>
#else
#include <cutidy_torch/aten.h>
#include <cutidy_torch/c10_cuda.h>
#endif
