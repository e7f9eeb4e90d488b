// Issues ticket serials in batches from a host loop; the batch count is rounded down, so the last partial batch never runs.
#include <cstdio>
#include <vector>

__global__ void issue(unsigned* serial, int first, int total) {
  const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < total) serial[i] = 700000u + i;  // expect: cuda-launch-coverage
}

int main() {
  const int total = 90000, threads = 128, blocksPerBatch = 64;
  const int batchSize = threads * blocksPerBatch;
  unsigned* serial = nullptr;
  if (cudaMalloc(&serial, total * sizeof(unsigned)) != cudaSuccess) return 2;
  cudaMemset(serial, 0, total * sizeof(unsigned));
#ifdef FIXED
  const int batches = (total + batchSize - 1) / batchSize;
#else
  const int batches = total / batchSize;  // expect: cuda-launch-coverage
#endif
  for (int b = 0; b < batches; ++b) {
    issue<<<blocksPerBatch, threads>>>(serial, b * batchSize, total);  // expect: cuda-launch-coverage
    if (cudaGetLastError() != cudaSuccess) return 1;
  }
  std::vector<unsigned> host(total);
  cudaMemcpy(host.data(), serial, total * sizeof(unsigned), cudaMemcpyDeviceToHost);
  cudaFree(serial);
  int bad = 0;
  for (int i = 0; i < total; ++i) bad += host[i] != 700000u + i;
  printf("%d tickets without a serial\n", bad);
  return bad != 0;
}
