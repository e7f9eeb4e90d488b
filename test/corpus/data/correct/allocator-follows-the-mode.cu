// One setting picks both the kind of memory and the code that works on it.
#include <cstdlib>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>

#include <iostream>
#include <iterator>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

static bool usesGpu() { return std::getenv("ON_CPU") == nullptr; }

static float *allocate(int count) {
  if (!usesGpu())
    return new float[count];
  float *values;
  cudaMalloc(&values, count * sizeof(float));
  return values;
}

// A table of back ends, in another program, calls this only if usesGpu().
float *clearedOnGpu() {
  float *values = allocate(32);
  clear<<<1, 32>>>(values);
  return values;
}

// Each element is fetched on its own, so the host's policy is slow but right.
void print(const thrust::device_vector<int> &values) {
  thrust::device_vector<int> copy = values;
  thrust::copy(thrust::host, copy.begin(), copy.end(), std::ostream_iterator<int>(std::cout));
}
