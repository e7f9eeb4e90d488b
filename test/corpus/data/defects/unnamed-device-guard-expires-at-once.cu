// The guard is an unnamed temporary, so device 0 is current again by the time of the launch.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void clear(int *v) { *v = 0; }
struct OnDevice {
  int previous;
  explicit OnDevice(int d) { CK(cudaGetDevice(&previous)); CK(cudaSetDevice(d)); }
  ~OnDevice() { cudaSetDevice(previous); }
};
int main() {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus < 2) { std::puts("skipped: needs two GPUs"); return 0; }
  int *v;
  cudaStream_t s;
  { OnDevice guard{1}; CK(cudaMalloc(&v, sizeof(int))); CK(cudaStreamCreate(&s)); }
#ifdef FIXED
  OnDevice guard{1};
#else
  OnDevice{1};
#endif
  clear<<<1, 1, 0, s>>>(v); // expect: cuda-wrong-device
  const cudaError_t status = cudaGetLastError();
  cudaStreamSynchronize(s); cudaStreamDestroy(s); cudaFree(v);
  return status != cudaSuccess;
}
