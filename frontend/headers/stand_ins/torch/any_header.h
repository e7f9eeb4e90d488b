// Stands in for the headers of PyTorch's C++ API.
#include <cutidy_torch/installed.h>

#ifdef CUTIDY_TORCH_IS_INSTALLED
#include <ATen/ATen.h>
#else
#include <cutidy_torch/torch.h>
#endif
