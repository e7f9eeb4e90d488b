// Quantises samples through cudaLaunchKernelEx; the grid assumes eight items per thread but the kernel is instantiated with four.
#include <cstdio>

template <int Threads, int Items>
__global__ void quantise(const float* in, signed char* out, int n) {
  const int base = blockIdx.x * Threads * Items + threadIdx.x;
#pragma unroll
  for (int k = 0; k < Items; ++k) {
    const int i = base + k * Threads;
    if (i < n) out[i] = static_cast<signed char>(in[i] * 64.0f);  // expect: cuda-launch-coverage
  }
}

int main() {
  constexpr int n = 250000, threads = 128, items = 8;
  float* in;
  signed char* out;
  if (cudaMallocManaged(&in, n * sizeof(float)) || cudaMallocManaged(&out, n)) return 2;
  for (int i = 0; i < n; ++i) in[i] = 0.5f, out[i] = 0;
  cudaLaunchConfig_t config{};
  config.blockDim = threads;
  config.gridDim = (n + threads * items - 1) / (threads * items);  // expect: cuda-launch-coverage
#ifdef FIXED
  cudaLaunchKernelEx(&config, quantise<threads, items>, in, out, n);
#else
  cudaLaunchKernelEx(&config, quantise<threads, 4>, in, out, n);  // expect: cuda-launch-coverage
#endif
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int i = 0; i < n; ++i) bad += out[i] != 32;
  cudaFree(in);
  cudaFree(out);
  printf("%d samples missed\n", bad);
  return bad != 0;
}
