// Correct: the task synchronises its stream, and the future orders it before the next launch.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <future>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void load(int *v) { v[threadIdx.x] = threadIdx.x; }
__global__ void twice(int *v) { v[threadIdx.x] *= 2; }
int main() {
  int *v, got[16];
  cudaStream_t loader, compute;
  CK(cudaMalloc(&v, sizeof got));
  CK(cudaStreamCreateWithFlags(&loader, cudaStreamNonBlocking));
  CK(cudaStreamCreateWithFlags(&compute, cudaStreamNonBlocking));
  auto loaded = std::async(std::launch::async, [=] {
    load<<<1, 16, 0, loader>>>(v);
    return cudaStreamSynchronize(loader);
  });
  CK(loaded.get());
  twice<<<1, 16, 0, compute>>>(v);
  CK(cudaMemcpyAsync(got, v, sizeof got, cudaMemcpyDeviceToHost, compute));
  CK(cudaStreamSynchronize(compute));
  cudaStreamDestroy(loader); cudaStreamDestroy(compute); cudaFree(v);
  return got[15] != 30;
}
