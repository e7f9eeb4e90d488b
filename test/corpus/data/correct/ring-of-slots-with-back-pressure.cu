// Correct: each ring slot is handed over by one event and handed back by another.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void put(int *slot, int v) { *slot = v; }
__global__ void take(const int *slot, int *sum) { *sum += *slot; }
int main(int argc, char **) {
  const int frames = 9 + argc;
  int *ring, *sum, got = 0;
  cudaStream_t in, out;
  cudaEvent_t full[3], empty[3];
  CK(cudaStreamCreate(&in)); CK(cudaStreamCreate(&out));
  CK(cudaMalloc(&ring, 3 * sizeof(int))); CK(cudaMalloc(&sum, sizeof(int)));
  CK(cudaMemsetAsync(sum, 0, sizeof(int), out));
  for (int k = 0; k < 3; ++k) { CK(cudaEventCreate(full + k)); CK(cudaEventCreate(empty + k)); }
  for (int f = 0, k = 0; f < frames; ++f, k = (k + 1) % 3) {
    if (f >= 3) CK(cudaStreamWaitEvent(in, empty[k]));
    put<<<1, 1, 0, in>>>(ring + k, f);
    CK(cudaEventRecord(full[k], in)); CK(cudaStreamWaitEvent(out, full[k]));
    take<<<1, 1, 0, out>>>(ring + k, sum);
    CK(cudaEventRecord(empty[k], out));
  }
  CK(cudaMemcpy(&got, sum, sizeof got, cudaMemcpyDeviceToHost));
  for (int k = 0; k < 3; ++k) { cudaEventDestroy(full[k]); cudaEventDestroy(empty[k]); }
  cudaStreamDestroy(in); cudaStreamDestroy(out); cudaFree(ring); cudaFree(sum);
  return got != frames * (frames - 1) / 2;
}
