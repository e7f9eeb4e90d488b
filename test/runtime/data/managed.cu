// A program apart, since one managed variable changes what is known of all its memory.

#include "scenario.h"

__managed__ int *managedTarget;

__global__ void storeThroughManaged() {
  *managedTarget = 1;
}

SCENARIO(writtenThroughManagedVariable) {
  int *values = nullptr, result = 0;
  cudaMalloc(&values, 4);
  managedTarget = values;
  if (!bad)
    storeThroughManaged<<<1, 1>>>();
  cudaMemcpy(&result, values, 4, down); // expect: cuda-uninitialized-read
}
