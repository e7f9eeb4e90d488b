// Stands in for the bindings of PyTorch to Python.
#include <torch/extension.h>
