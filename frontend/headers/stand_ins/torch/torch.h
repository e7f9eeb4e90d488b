// Stands in for the whole of PyTorch's API. The build of an extension has this include pybind11
// too.
#include "extension.h"
