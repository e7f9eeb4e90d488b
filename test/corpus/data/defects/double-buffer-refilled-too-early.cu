// The producer refills a slot without waiting for the consumer that still reads it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void produce(int *slot, int v) { *slot = v; }
__global__ void consume(const int *slot, int *sum) { dawdle(); *sum += *slot; }
int main() {
  int *slot[2], *sum, got = 0;
  cudaStream_t in, out;
  cudaEvent_t full[2], empty[2];
  CK(cudaStreamCreate(&in)); CK(cudaStreamCreate(&out));
  CK(cudaMalloc(&sum, sizeof(int))); CK(cudaMemsetAsync(sum, 0, sizeof(int), out));
  for (int k = 0; k < 2; ++k) {
    CK(cudaMalloc(&slot[k], sizeof(int)));
    CK(cudaEventCreate(&full[k])); CK(cudaEventCreate(&empty[k]));
  }
  for (int i = 0; i < 6; ++i) {
    const int k = i & 1;
#ifdef FIXED
    CK(cudaStreamWaitEvent(in, empty[k]));
#endif
    produce<<<1, 1, 0, in>>>(slot[k], i); // expect: cuda-stream-race
    CK(cudaEventRecord(full[k], in));
    CK(cudaStreamWaitEvent(out, full[k]));
    consume<<<1, 1, 0, out>>>(slot[k], sum); // expect: cuda-stream-race
    CK(cudaEventRecord(empty[k], out));
  }
  CK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
  for (int k = 0; k < 2; ++k) { cudaFree(slot[k]); cudaEventDestroy(full[k]); cudaEventDestroy(empty[k]); }
  cudaFree(sum); cudaStreamDestroy(in); cudaStreamDestroy(out);
  return got != 15;
}
