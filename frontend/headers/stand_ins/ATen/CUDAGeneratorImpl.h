// Stands in for a header that PyTorch 1.11 moved.
#include <ATen/cuda/CUDAGeneratorImpl.h>
