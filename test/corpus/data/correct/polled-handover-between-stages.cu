// Correct: the host polls each stage to completion before it starts the next.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void start(int *v) { *v = 3; }
__global__ void square(int *v) { *v *= *v; }
static bool finished(cudaEvent_t e) { return cudaEventQuery(e) == cudaSuccess; }
int main() {
  int *v, got = 0;
  cudaStream_t a, b;
  cudaEvent_t e;
  CK(cudaMalloc(&v, sizeof(int))); CK(cudaEventCreate(&e));
  CK(cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking));
  CK(cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking));
  start<<<1, 1, 0, a>>>(v);
  CK(cudaEventRecord(e, a));
  while (!finished(e)) std::this_thread::yield();
  square<<<1, 1, 0, b>>>(v);
  cudaError_t state;
  do state = cudaStreamQuery(b); while (state == cudaErrorNotReady);
  CK(state);
  CK(cudaMemcpy(&got, v, sizeof got, cudaMemcpyDeviceToHost));
  cudaEventDestroy(e); cudaStreamDestroy(a); cudaStreamDestroy(b); cudaFree(v);
  return got != 9;
}
