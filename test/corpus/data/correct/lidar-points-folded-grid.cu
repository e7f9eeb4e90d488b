// Correct: grid.x alone is too short for the points, but the blocks are folded into two dimensions and the kernel unfolds them.
#include <cmath>
#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>

__global__ void lift(float4* points, unsigned count, float dz) {
  const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
  const unsigned i = block * blockDim.x + threadIdx.x;
  if (i < count) points[i].z += dz;
}

int main() {
  unsigned count = 345678;
  float dz = 1.5f;
  float4* points;
  if (cudaMallocManaged(&points, count * sizeof(float4))) return 2;
  for (unsigned i = 0; i < count; ++i) points[i] = make_float4(0, 0, 2, 1);
  const unsigned blocks = (unsigned)ceilf(count / 128.0f);
  const unsigned gx = (unsigned)std::sqrt((double)blocks), gy = (blocks + gx - 1) / gx;
  cudaFunction_t fn;  // Link with -lcuda.
  if (cudaGetFuncBySymbol(&fn, (const void*)lift) != cudaSuccess) return 2;
  void* params[] = {&points, &count, &dz};
  if (cuLaunchKernel((CUfunction)fn, gx, gy, 1, 128, 1, 1, 0, nullptr, params, nullptr) != CUDA_SUCCESS) return 1;
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (unsigned i = 0; i < count; ++i) bad += points[i].z != 3.5f;
  cudaFree(points);
  printf("%d bad\n", bad);
  return bad != 0;
}
