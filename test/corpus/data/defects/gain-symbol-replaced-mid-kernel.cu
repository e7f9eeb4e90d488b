// A constant symbol is replaced on one stream while a kernel on another still reads it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__constant__ int gain;
__global__ void amplify(int *out) { dawdle(); *out = 10 * gain; }
int main() {
  int *out, *gains, got[2];
  CK(cudaMalloc(&out, sizeof got));
  CK(cudaMallocHost(&gains, 2 * sizeof(int)));
  gains[0] = 2; gains[1] = 3;
  cudaStream_t channel[2];
  for (int c = 0; c < 2; ++c) CK(cudaStreamCreate(&channel[c]));
  for (int c = 0; c < 2; ++c) {
    CK(cudaMemcpyToSymbolAsync(gain, gains + c, sizeof(int), 0, cudaMemcpyHostToDevice, channel[c])); // expect: cuda-stream-race
    amplify<<<1, 1, 0, channel[c]>>>(out + c); // expect: cuda-stream-race
#ifdef FIXED
    CK(cudaStreamSynchronize(channel[c]));
#endif
  }
  CK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (auto s : channel) cudaStreamDestroy(s);
  cudaFree(out); cudaFreeHost(gains);
  return got[0] != 20 || got[1] != 30;
}
