// Both events are created on device 0, and one is then recorded on device 1's stream.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
int main() {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus < 2) { std::puts("skipped: needs two GPUs"); return 0; }
  cudaEvent_t done[2];
  cudaStream_t stream[2];
  for (int d = 0; d < 2; ++d) {
#ifdef FIXED
    CK(cudaSetDevice(d));
#endif
    CK(cudaEventCreate(&done[d]));
  }
  for (int d = 0; d < 2; ++d) {
    CK(cudaSetDevice(d));
    CK(cudaStreamCreate(&stream[d]));
    CK(cudaEventRecord(done[d], stream[d])); // expect: cuda-wrong-device
  }
  for (int d = 0; d < 2; ++d) {
    CK(cudaEventSynchronize(done[d]));
    cudaEventDestroy(done[d]); cudaStreamDestroy(stream[d]);
  }
  return 0;
}
