// The layer allocates its workspace on first use, and the first use is inside a capture.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void activate(float *w) { w[threadIdx.x] = 1.f; }
struct Layer {
  float *work = nullptr;
  ~Layer() { cudaFree(work); }
  void reserve() { if (!work) CK(cudaMalloc(&work, 32 * sizeof(float))); } // expect: cuda-stream-capture
  void forward(cudaStream_t s) {
    reserve(); // expect: cuda-stream-capture
    activate<<<1, 32, 0, s>>>(work);
  }
};
int main() {
  Layer layer;
  cudaStream_t s;
  cudaGraph_t g;
  CK(cudaStreamCreate(&s));
#ifdef FIXED
  layer.reserve();
#endif
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeThreadLocal));
  layer.forward(s); // expect: cuda-stream-capture
  CK(cudaStreamEndCapture(s, &g));
  cudaGraphDestroy(g); cudaStreamDestroy(s);
  return 0;
}
