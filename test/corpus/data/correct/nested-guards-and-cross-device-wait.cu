// Correct: guards restore the device, and waiting on another device's event is legal.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void setTo(int *v, int x) { *v = x; }
struct Guard {
  int saved;
  explicit Guard(int d) { CK(cudaGetDevice(&saved)); if (d != saved) CK(cudaSetDevice(d)); }
  ~Guard() { cudaSetDevice(saved); }
};
int main() {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus < 2) { std::puts("skipped: needs two GPUs"); return 0; }
  int *v[2], got = 0;
  cudaStream_t s[2];
  cudaEvent_t ready;
  for (int d = 0; d < 2; ++d) { Guard g(d); CK(cudaMalloc(&v[d], sizeof(int))); CK(cudaStreamCreate(&s[d])); }
  {
    Guard outer(1);
    { Guard inner(0); setTo<<<1, 1, 0, s[0]>>>(v[0], 1); }
    setTo<<<1, 1, 0, s[1]>>>(v[1], 2);
    CK(cudaEventCreate(&ready)); CK(cudaEventRecord(ready, s[1]));
  }
  CK(cudaStreamWaitEvent(s[0], ready));
  CK(cudaMemcpyPeerAsync(v[0], 0, v[1], 1, sizeof(int), s[0]));
  CK(cudaMemcpy(&got, v[0], sizeof got, cudaMemcpyDeviceToHost));
  cudaEventDestroy(ready);
  for (int d = 0; d < 2; ++d) { cudaStreamDestroy(s[d]); cudaFree(v[d]); }
  return got != 2;
}
