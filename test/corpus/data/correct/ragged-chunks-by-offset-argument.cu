// Correct: every launch gets the same base pointer but its own run-time range.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <algorithm>
#include <vector>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void number(int *v, int first, int last) {
  const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < last) v[i] = i;
}
int main(int argc, char **) {
  const int n = 1000 + 37 * argc, chunk = (n + 6) / 7;
  int *v;
  CK(cudaMalloc(&v, n * sizeof(int)));
  std::vector<cudaStream_t> pool(3);
  for (auto &s : pool) CK(cudaStreamCreate(&s));
  for (int at = 0, turn = 0; at < n; at += chunk, ++turn)
    number<<<(chunk + 63) / 64, 64, 0, pool[turn % pool.size()]>>>(v, at, std::min(n, at + chunk));
  std::vector<int> host(n);
  CK(cudaMemcpy(host.data(), v, n * sizeof(int), cudaMemcpyDeviceToHost));
  int bad = 0;
  for (int i = 0; i < n; ++i) bad += host[i] != i;
  for (auto s : pool) cudaStreamDestroy(s);
  cudaFree(v);
  return bad != 0;
}
