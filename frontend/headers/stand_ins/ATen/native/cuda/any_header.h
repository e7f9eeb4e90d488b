// Stands in for the headers of ATen's own kernels.
#include <ATen/cuda/CUDAContext.h>
