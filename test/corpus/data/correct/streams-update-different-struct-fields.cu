// Correct: two streams get the same records but touch different fields, and share a counter atomically.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
struct Body { float mass, charge; };
__global__ void weigh(Body *b, int *visits) { b[threadIdx.x].mass = 2.f; atomicAdd(visits, 1); }
__global__ void ionise(Body *b, int *visits) { b[threadIdx.x].charge = -1.f; atomicAdd(visits, 1); }
int main() {
  Body *bodies, host[32];
  int *visits, got = 0;
  cudaStream_t a, b;
  CK(cudaMalloc(&bodies, sizeof host));
  CK(cudaMalloc(&visits, sizeof(int)));
  CK(cudaStreamCreate(&a));
  CK(cudaStreamCreate(&b));
  CK(cudaMemset(visits, 0, sizeof(int)));
  weigh<<<1, 32, 0, a>>>(bodies, visits);
  ionise<<<1, 32, 0, b>>>(bodies, visits);
  CK(cudaMemcpy(host, bodies, sizeof host, cudaMemcpyDeviceToHost));
  CK(cudaMemcpy(&got, visits, sizeof got, cudaMemcpyDeviceToHost));
  cudaStreamDestroy(a); cudaStreamDestroy(b);
  cudaFree(bodies); cudaFree(visits);
  return got != 64 || host[31].mass != 2.f || host[0].charge != -1.f;
}
