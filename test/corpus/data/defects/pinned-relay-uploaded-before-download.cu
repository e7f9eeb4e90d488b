// A pinned relay buffer is uploaded on one stream before another has downloaded into it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <vector>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void measure(int *v) { dawdle(); *v = 64; }
int main() {
  int *src, *dst, *relay, got = 0;
  CK(cudaMalloc(&src, sizeof(int))); CK(cudaMalloc(&dst, sizeof(int)));
  CK(cudaMallocHost(&relay, sizeof(int)));
  *relay = 0;
  std::vector<cudaStream_t> q(2);
  for (auto &s : q) CK(cudaStreamCreate(&s));
  cudaEvent_t ready;
  CK(cudaEventCreate(&ready));
  CK(cudaEventRecord(ready, q[0]));
  measure<<<1, 1, 0, q[0]>>>(src);
  CK(cudaMemcpyAsync(relay, src, sizeof(int), cudaMemcpyDeviceToHost, q[0])); // expect: cuda-stream-race
#ifdef FIXED
  CK(cudaEventRecord(ready, q[0]));
#endif
  CK(cudaStreamWaitEvent(q[1], ready));
  CK(cudaMemcpyAsync(dst, relay, sizeof(int), cudaMemcpyHostToDevice, q[1])); // expect: cuda-stream-race
  CK(cudaMemcpy(&got, dst, sizeof got, cudaMemcpyDeviceToHost));
  for (auto s : q) cudaStreamDestroy(s);
  cudaEventDestroy(ready); cudaFree(src); cudaFree(dst); cudaFreeHost(relay);
  return got != 64;
}
