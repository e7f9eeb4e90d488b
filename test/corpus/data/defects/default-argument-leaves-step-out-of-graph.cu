// One call omits its stream argument, so that step runs once instead of joining the graph.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void addTo(int *v, int by) { atomicAdd(v, by); }
static void add(int *v, int by, cudaStream_t s = nullptr) { addTo<<<1, 1, 0, s>>>(v, by); } // expect: cuda-stream-capture
int main() {
  int *v, got = 0;
  cudaStream_t s;
  cudaGraph_t g;
  cudaGraphExec_t exec;
  CK(cudaMalloc(&v, sizeof(int))); CK(cudaMemset(v, 0, sizeof(int)));
  CK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
  CK(cudaDeviceSynchronize());
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  add(v, 1, s);
#ifdef FIXED
  add(v, 10, s);
#else
  add(v, 10); // expect: cuda-stream-capture
#endif
  CK(cudaStreamEndCapture(s, &g));
  CK(cudaDeviceSynchronize());
  CK(cudaGraphInstantiate(&exec, g, 0));
  for (int i = 0; i < 3; ++i) CK(cudaGraphLaunch(exec, s));
  CK(cudaStreamSynchronize(s));
  CK(cudaMemcpy(&got, v, sizeof got, cudaMemcpyDeviceToHost));
  cudaGraphExecDestroy(exec); cudaGraphDestroy(g); cudaStreamDestroy(s); cudaFree(v);
  return got != 33;
}
