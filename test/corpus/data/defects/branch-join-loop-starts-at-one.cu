// Three branches fork from the capture, but the joining loop skips the first.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void branch(int *cell) { *cell = 1; }
int main() {
  int *cells;
  CK(cudaMalloc(&cells, 3 * sizeof(int)));
  cudaStream_t root, side[3];
  cudaEvent_t fork, tip[3];
  cudaGraph_t g;
  CK(cudaStreamCreate(&root)); CK(cudaEventCreate(&fork));
  for (int i = 0; i < 3; ++i) { CK(cudaStreamCreate(&side[i])); CK(cudaEventCreate(&tip[i])); }
  CK(cudaStreamBeginCapture(root, cudaStreamCaptureModeGlobal));
  CK(cudaEventRecord(fork, root));
  for (int i = 0; i < 3; ++i) {
    CK(cudaStreamWaitEvent(side[i], fork)); // expect: cuda-stream-capture
    branch<<<1, 1, 0, side[i]>>>(cells + i); // expect: cuda-stream-capture
    CK(cudaEventRecord(tip[i], side[i]));
  }
#ifdef FIXED
  for (int i = 0; i < 3; ++i) CK(cudaStreamWaitEvent(root, tip[i]));
#else
  for (int i = 1; i < 3; ++i) CK(cudaStreamWaitEvent(root, tip[i]));
#endif
  CK(cudaStreamEndCapture(root, &g)); // expect: cuda-stream-capture
  for (int i = 0; i < 3; ++i) { cudaStreamDestroy(side[i]); cudaEventDestroy(tip[i]); }
  cudaGraphDestroy(g); cudaEventDestroy(fork); cudaStreamDestroy(root); cudaFree(cells);
  return 0;
}
