// Correct: the old buffer is freed, but the node is pointed at the new one before the replay.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void label(int *v) { *v = 6; }
int main() {
  int *old, *fresh, got = 0;
  cudaStream_t s;
  cudaGraph_t g;
  cudaGraphExec_t exec;
  CK(cudaMalloc(&old, sizeof(int))); CK(cudaMalloc(&fresh, sizeof(int))); CK(cudaStreamCreate(&s));
  CK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  label<<<1, 1, 0, s>>>(old);
  CK(cudaStreamEndCapture(s, &g)); CK(cudaGraphInstantiate(&exec, g, 0));
  CK(cudaGraphLaunch(exec, s)); CK(cudaStreamSynchronize(s));
  cudaGraphNode_t node;
  size_t count = 1;
  cudaKernelNodeParams params;
  CK(cudaGraphGetNodes(g, &node, &count)); CK(cudaGraphKernelNodeGetParams(node, &params));
  void *args[] = {&fresh};
  params.kernelParams = args;
  CK(cudaGraphExecKernelNodeSetParams(exec, node, &params));
  CK(cudaFree(old));
  CK(cudaGraphLaunch(exec, s));
  CK(cudaMemcpy(&got, fresh, sizeof got, cudaMemcpyDeviceToHost));
  cudaGraphExecDestroy(exec); cudaGraphDestroy(g); cudaStreamDestroy(s); cudaFree(fresh);
  return got != 6;
}
