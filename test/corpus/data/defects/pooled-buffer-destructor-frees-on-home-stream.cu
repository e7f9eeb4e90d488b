// The destructor frees on the allocating stream while another stream still uses the buffer.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void useScratch(volatile int *tmp, int *out) { *tmp = 7; dawdle(); *out = *tmp; }
struct Pooled {
  int *p;
  cudaStream_t home;
  explicit Pooled(cudaStream_t s) : home(s) { CK(cudaMallocAsync(&p, 256, home)); CK(cudaStreamSynchronize(home)); }
  ~Pooled() { cudaFreeAsync(p, home); } // expect: cuda-stream-race
};
int main() {
  int *out, got = 0;
  CK(cudaMalloc(&out, sizeof(int)));
  cudaStream_t home, side;
  CK(cudaStreamCreate(&home)); CK(cudaStreamCreate(&side));
  {
    Pooled tmp(home);
    useScratch<<<1, 1, 0, side>>>(tmp.p, out); // expect: cuda-stream-race
#ifdef FIXED
    CK(cudaStreamSynchronize(side));
#endif
  } // expect: cuda-stream-race
  { Pooled next(home); CK(cudaMemsetAsync(next.p, 0, 256, home)); }
  CK(cudaMemcpy(&got, out, sizeof got, cudaMemcpyDeviceToHost));
  cudaStreamDestroy(home); cudaStreamDestroy(side); cudaFree(out);
  return got != 7;
}
