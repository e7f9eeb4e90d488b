// Decays weights in a grid-stride loop that handles two elements per trip and tests only the first.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void decay(float* w, int n, float keep) {
  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += 2 * stride) {
    w[i] *= keep;
#ifdef FIXED
    if (i + stride < n) w[i + stride] *= keep;
#else
    w[i + stride] *= keep;  // expect: cuda-kernel-overflow
#endif
  }
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 100000;
  if (n < 1 || n > 50000000) return 2;
  std::vector<float> host(n, 8.0f);
  float* w = nullptr;
  if (cudaMalloc(&w, n * sizeof(float)) != cudaSuccess) return 2;
  cudaMemcpy(w, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  decay<<<64, 256>>>(w, n, 0.5f);  // expect: cuda-kernel-overflow
  const cudaError_t err = cudaMemcpy(host.data(), w, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(w);
  int bad = 0;
  for (float v : host) bad += v != 4.0f;
  printf("%s, %d bad\n", cudaGetErrorString(err), bad);
  return err != cudaSuccess || bad;
}
