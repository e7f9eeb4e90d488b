// Correct: the step allocates and synchronises only on the warm-up call, before capture.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void tick(int *v) { ++*v; }
struct Stepper {
  int *state = nullptr;
  ~Stepper() { cudaFree(state); }
  void step(cudaStream_t s) {
    if (!state) {
      CK(cudaMalloc(&state, sizeof(int))); CK(cudaMemset(state, 0, sizeof(int)));
      CK(cudaDeviceSynchronize());
    }
    tick<<<1, 1, 0, s>>>(state);
  }
};
int main() {
  Stepper model;
  cudaStream_t s;
  cudaGraph_t g = nullptr;
  cudaGraphExec_t exec = nullptr;
  CK(cudaStreamCreate(&s));
  for (int i = 0; i < 5; ++i) {
    if (i == 1) CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
    if (i <= 1) model.step(s);
    if (i == 1) { CK(cudaStreamEndCapture(s, &g)); CK(cudaGraphInstantiate(&exec, g, 0)); }
    if (exec) CK(cudaGraphLaunch(exec, s));
    CK(cudaStreamSynchronize(s));
  }
  int got = 0;
  CK(cudaMemcpy(&got, model.state, sizeof got, cudaMemcpyDeviceToHost));
  cudaGraphExecDestroy(exec); cudaGraphDestroy(g); cudaStreamDestroy(s);
  return got != 5;
}
