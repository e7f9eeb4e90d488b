// The graph is replayed on one stream, but its result is read on the stream that captured it.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void forecast(int *v) { dawdle(); *v = 21; } 
int main() {
  int *v, got = 0;
  CK(cudaMalloc(&v, sizeof(int)));
  cudaStream_t build, run;
  CK(cudaStreamCreate(&build)); CK(cudaStreamCreate(&run));
  cudaGraph_t g;
  cudaGraphExec_t exec;
  CK(cudaStreamBeginCapture(build, cudaStreamCaptureModeGlobal));
  forecast<<<1, 1, 0, build>>>(v);
  CK(cudaStreamEndCapture(build, &g));
  CK(cudaGraphInstantiate(&exec, g, 0));
  CK(cudaGraphLaunch(exec, run)); // expect: cuda-stream-race
#ifdef FIXED
  CK(cudaMemcpyAsync(&got, v, sizeof got, cudaMemcpyDeviceToHost, run));
#else
  CK(cudaMemcpyAsync(&got, v, sizeof got, cudaMemcpyDeviceToHost, build)); // expect: cuda-stream-race
#endif
  CK(cudaDeviceSynchronize());
  cudaGraphExecDestroy(exec); cudaGraphDestroy(g);
  cudaStreamDestroy(build); cudaStreamDestroy(run); cudaFree(v);
  return got != 21;
}
