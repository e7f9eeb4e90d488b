// Right: a host generator fills host memory and a device generator device memory; the odd count is padded to even.
#include <curand.h>
#include <cmath>
#include <vector>
static void normals(bool onHost, float *to, size_t even) {
  curandGenerator_t g;
  if (onHost) curandCreateGeneratorHost(&g, CURAND_RNG_PSEUDO_DEFAULT);
  else curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(g, 7);
  curandGenerateNormal(g, to, even, 5.f, 0.1f);
  curandDestroyGenerator(g);
}
int main() {
  const size_t n = 101, padded = n + (n & 1);
  std::vector<float> cpu(padded), gpu(n);
  float *d;
  cudaMalloc(&d, padded * sizeof(float));
  normals(true, cpu.data(), padded);
  normals(false, d, padded);
  cudaMemcpy(gpu.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(d);
  int bad = 0;
  for (size_t i = 0; i < n; ++i) bad += std::fabs(cpu[i] - 5) > 1 || std::fabs(gpu[i] - 5) > 1;
  return bad;
}
