// One event is recorded on each lane in turn but awaited once, so only the last lane is joined.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void tally(int *cell, int v) { if (v == 1) dawdle(); *cell = v; }
__global__ void total(const int *c, int *sum) { *sum = c[0] + c[1] + c[2]; }
int main() {
  int *cells, *sum, got = 0;
  CK(cudaMalloc(&cells, 3 * sizeof(int))); CK(cudaMalloc(&sum, sizeof(int)));
  cudaStream_t lane[3], merge;
  cudaEvent_t done;
  for (auto &s : lane) CK(cudaStreamCreate(&s));
  CK(cudaStreamCreate(&merge)); CK(cudaEventCreate(&done));
  for (int i = 0; i < 3; ++i) {
    tally<<<1, 1, 0, lane[i]>>>(cells + i, i + 1); // expect: cuda-stream-race
    CK(cudaEventRecord(done, lane[i]));
#ifdef FIXED
    CK(cudaStreamWaitEvent(merge, done));
#endif
  }
  CK(cudaStreamWaitEvent(merge, done));
  total<<<1, 1, 0, merge>>>(cells, sum); // expect: cuda-stream-race
  CK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
  for (auto s : lane) cudaStreamDestroy(s);
  cudaStreamDestroy(merge); cudaEventDestroy(done); cudaFree(cells); cudaFree(sum);
  return got != 6;
}
