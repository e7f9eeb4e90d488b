// Sums each station's readings with an interleaved tree that assumes a power of two, in blocks of 96 quarter hours.
#include <cstdio>

constexpr int kSlots = 96;

__device__ int treeSum(int* s) {
  const int t = threadIdx.x;
  for (int step = 1; step < blockDim.x; step *= 2) {
#ifdef FIXED
    if (t % (2 * step) == 0 && t + step < blockDim.x) s[t] += s[t + step];
#else
    if (t % (2 * step) == 0) s[t] += s[t + step];  // expect: cuda-kernel-overflow
#endif
    __syncthreads();
  }
  return s[0];
}

__global__ void dailyTotals(const int* readings, int* totals) {
  __shared__ int scratch[kSlots];  // expect: cuda-kernel-overflow
  scratch[threadIdx.x] = readings[blockIdx.x * kSlots + threadIdx.x];
  __syncthreads();
  const int total = treeSum(scratch);  // expect: cuda-kernel-overflow
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

int main() {
  const int stations = 250;
  int *readings, *totals;
  if (cudaMallocManaged(&readings, stations * kSlots * sizeof(int)) || cudaMallocManaged(&totals, stations * sizeof(int))) return 2;
  for (int i = 0; i < stations * kSlots; ++i) readings[i] = i / kSlots;
  dailyTotals<<<stations, kSlots>>>(readings, totals);  // expect: cuda-kernel-overflow
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int s = 0; s < stations; ++s) bad += totals[s] != s * kSlots;
  cudaFree(readings);
  cudaFree(totals);
  printf("%d stations wrong\n", bad);
  return bad != 0;
}
