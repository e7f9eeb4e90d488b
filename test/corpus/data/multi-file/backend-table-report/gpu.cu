#include "backend.h"
static __global__ void ramp(float *v) { v[threadIdx.x] = threadIdx.x; }
static float *make(size_t n) {
  float *v = NULL;
  cudaMalloc((void **)&v, n * sizeof(float));
  ramp<<<1, n>>>(v);
  return v;
}
static void fetch(float *to, const float *from, size_t n) { cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToHost); }
static void drop(float *v) { cudaFree(v); }
const backend *gpu_backend(void) {
  static const backend table = {make, fetch, drop};
  return &table;
}
