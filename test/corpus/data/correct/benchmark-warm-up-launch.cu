// Correct: a one-block warm-up launch gets the full length, and the timed launch after it writes every element.
#include <cstdio>
#include <vector>

__global__ void ramp(double* y, int n, double slope) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = slope * i;
}

int main() {
  const int n = 1 << 20;
  double* y;
  if (cudaMalloc(&y, n * sizeof(double)) != cudaSuccess) return 2;
  auto run = [&](int blocks) { ramp<<<blocks, 256>>>(y, n, 0.5); };
  run(1);
  cudaDeviceSynchronize();

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  run(n / 256);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float ms = 0;
  cudaEventElapsedTime(&ms, start, stop);

  std::vector<double> host(n);
  cudaMemcpy(host.data(), y, n * sizeof(double), cudaMemcpyDeviceToHost);
  cudaEventDestroy(start);
  cudaEventDestroy(stop);
  cudaFree(y);
  int bad = 0;
  for (int i = 0; i < n; ++i) bad += host[i] != 0.5 * i;
  printf("%.3f ms, %d bad\n", ms, bad);
  return bad != 0;
}
