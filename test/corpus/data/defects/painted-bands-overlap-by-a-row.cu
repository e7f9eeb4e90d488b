// Each band is painted one row too tall, so neighbouring streams write the same row.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void paint(int *p, int n, int colour) {
  if (colour == 1) dawdle();
  if (threadIdx.x < n) p[threadIdx.x] = colour;
}
int main() {
  constexpr int W = 16, Rows = 4, Bands = 3;
  int *image, got = 0;
  CK(cudaMalloc(&image, (Bands * Rows + 1) * W * sizeof(int)));
  cudaStream_t s[Bands];
  for (int b = 0; b < Bands; ++b) CK(cudaStreamCreate(s + b));
#ifdef FIXED
  const int count = Rows * W;
#else
  const int count = (Rows + 1) * W;
#endif
  for (int b = 0; b < Bands; ++b)
    paint<<<1, 128, 0, s[b]>>>(image + b * Rows * W, count, b + 1); // expect: cuda-stream-race
  CK(cudaMemcpy(&got, image + Rows * W, sizeof got, cudaMemcpyDeviceToHost));
  for (int b = 0; b < Bands; ++b) cudaStreamDestroy(s[b]);
  cudaFree(image);
  return got != 2;
}
