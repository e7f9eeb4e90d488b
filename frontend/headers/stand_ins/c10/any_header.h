// Stands in for the headers of c10, PyTorch's core library.
#include <cutidy_torch/installed.h>

#ifdef CUTIDY_TORCH_IS_INSTALLED
#include <ATen/ATen.h>
#else
#include <cutidy_torch/aten.h>
#endif
