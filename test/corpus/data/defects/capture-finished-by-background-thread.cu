// A global-mode capture is ended by a different thread from the one that began it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void stamp(int *v) { *v = 8; }
int main() {
  int *v;
  cudaStream_t s;
  cudaGraph_t g = nullptr;
  cudaError_t status = cudaSuccess;
  CK(cudaMalloc(&v, sizeof(int)));
  CK(cudaStreamCreate(&s));
#ifdef FIXED
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed));
#else
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
#endif
  stamp<<<1, 1, 0, s>>>(v);
  std::thread finisher([&] {
    status = cudaStreamEndCapture(s, &g); // expect: cuda-stream-capture
  });
  finisher.join();
  if (g) cudaGraphDestroy(g);
  cudaStreamDestroy(s); cudaFree(v);
  return status != cudaSuccess;
}
