// Stands in for the older name of ATen's header of atomic functions.
#include <ATen/cuda/Atomic.cuh>
