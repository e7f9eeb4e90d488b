// Correct: the innermost branch rejoins the capture through the middle one, using a single event.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void digit(int *v, int d) { *v = *v * 10 + d; }
int main() {
  int *v, got = 0;
  cudaStream_t s[3];
  cudaEvent_t e;
  cudaGraph_t g;
  cudaGraphExec_t exec;
  CK(cudaMalloc(&v, sizeof(int))); CK(cudaEventCreate(&e));
  for (auto &q : s) CK(cudaStreamCreate(&q));
  auto pass = [&](int from, int to) { CK(cudaEventRecord(e, s[from])); CK(cudaStreamWaitEvent(s[to], e)); };
  CK(cudaStreamBeginCapture(s[0], cudaStreamCaptureModeGlobal));
  CK(cudaMemsetAsync(v, 0, sizeof(int), s[0]));
  for (int i = 1; i < 3; ++i) { pass(i - 1, i); digit<<<1, 1, 0, s[i]>>>(v, i); }
  for (int i = 2; i > 0; --i) pass(i, i - 1);
  CK(cudaStreamEndCapture(s[0], &g)); CK(cudaGraphInstantiate(&exec, g, 0));
  CK(cudaGraphLaunch(exec, s[1]));
  CK(cudaGraphLaunch(exec, s[2]));
  CK(cudaMemcpy(&got, v, sizeof got, cudaMemcpyDeviceToHost));
  cudaGraphExecDestroy(exec); cudaGraphDestroy(g); cudaEventDestroy(e); cudaFree(v);
  for (auto q : s) cudaStreamDestroy(q);
  return got != 12;
}
