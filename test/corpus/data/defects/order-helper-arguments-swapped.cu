// The ordering helper is called with producer and consumer the wrong way round.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void solve(float *x) { dawdle(); x[threadIdx.x] = 1.5f; }
static void runAfter(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t e;
  CK(cudaEventCreateWithFlags(&e, cudaEventDisableTiming));
  CK(cudaEventRecord(e, earlier)); CK(cudaStreamWaitEvent(later, e));
  CK(cudaEventDestroy(e));
}
int main() {
  float *x, got[32];
  CK(cudaMalloc(&x, sizeof got));
  cudaStream_t compute, io;
  CK(cudaStreamCreate(&compute)); CK(cudaStreamCreate(&io));
  solve<<<1, 32, 0, compute>>>(x); // expect: cuda-stream-race
#ifdef FIXED
  runAfter(io, compute);
#else
  runAfter(compute, io);
#endif
  CK(cudaMemcpyAsync(got, x, sizeof got, cudaMemcpyDeviceToHost, io)); // expect: cuda-stream-race
  CK(cudaDeviceSynchronize());
  cudaStreamDestroy(compute); cudaStreamDestroy(io); cudaFree(x);
  return got[31] != 1.5f;
}
