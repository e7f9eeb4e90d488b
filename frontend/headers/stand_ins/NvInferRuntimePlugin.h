// Stands in for a part of TensorRT's API.
#include <NvInfer.h>
