// The new thread starts on device 0 but launches into a stream that its parent made on device 1.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void shade(float *p) { p[threadIdx.x] = .5f; }
static void render(float *pixels, cudaStream_t s, cudaError_t *status) {
#ifdef FIXED
  CK(cudaSetDevice(1));
#endif
  shade<<<1, 64, 0, s>>>(pixels); // expect: cuda-wrong-device
  *status = cudaGetLastError();
  cudaStreamSynchronize(s);
}
int main() {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus < 2) { std::puts("skipped: needs two GPUs"); return 0; }
  CK(cudaSetDevice(1));
  float *pixels;
  cudaStream_t s;
  cudaError_t status = cudaSuccess;
  CK(cudaMalloc(&pixels, 64 * sizeof(float))); CK(cudaStreamCreate(&s));
  std::thread t(render, pixels, s, &status); // expect: cuda-wrong-device
  t.join();
  cudaStreamDestroy(s); cudaFree(pixels);
  return status != cudaSuccess;
}
