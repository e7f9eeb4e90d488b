// The launch loop never switches device, so shard 0's stream is used with device 1 current.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void seed(int *v) { v[threadIdx.x] = 1; }
struct Shard { int *data; cudaStream_t stream; };
int main() {
  int gpus = 0;
  if (cudaGetDeviceCount(&gpus) != cudaSuccess || gpus < 2) { std::puts("skipped: needs two GPUs"); return 0; }
  Shard shard[2];
  for (int d = 0; d < 2; ++d) {
    CK(cudaSetDevice(d));
    CK(cudaMalloc(&shard[d].data, 32 * sizeof(int)));
    CK(cudaStreamCreate(&shard[d].stream));
  }
  for (int d = 0; d < 2; ++d) {
#ifdef FIXED
    CK(cudaSetDevice(d));
#endif
    seed<<<1, 32, 0, shard[d].stream>>>(shard[d].data); // expect: cuda-wrong-device
    CK(cudaGetLastError());
  }
  for (auto &s : shard) { CK(cudaStreamSynchronize(s.stream)); cudaStreamDestroy(s.stream); cudaFree(s.data); }
  return 0;
}
