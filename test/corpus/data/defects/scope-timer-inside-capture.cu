// A scope timer waits for an event that was recorded inside the capture.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void advance(int *v) { *v = 4; }
struct ScopeTimer {
  cudaStream_t s;
  cudaEvent_t stop;
  explicit ScopeTimer(cudaStream_t on) : s(on) { CK(cudaEventCreate(&stop)); }
  ~ScopeTimer() {
    CK(cudaEventRecord(stop, s));
    CK(cudaEventSynchronize(stop)); // expect: cuda-stream-capture
    cudaEventDestroy(stop);
  }
};
int main() {
  int *v;
  cudaStream_t s;
  cudaGraph_t g;
  CK(cudaMalloc(&v, sizeof(int))); CK(cudaStreamCreate(&s));
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed));
  {
#ifndef FIXED
    ScopeTimer timer(s); // expect: cuda-stream-capture
#endif
    advance<<<1, 1, 0, s>>>(v);
  } // expect: cuda-stream-capture
  CK(cudaStreamEndCapture(s, &g));
  cudaGraphDestroy(g); cudaStreamDestroy(s); cudaFree(v);
  return 0;
}
