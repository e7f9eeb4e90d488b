// Stands in for headers of PyTorch's stable ABI.
#include <cutidy_torch/installed.h>

#ifndef CUTIDY_TORCH_IS_INSTALLED
#include <cutidy_torch/stable.h>
#endif
