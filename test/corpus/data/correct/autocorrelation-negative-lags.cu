// Correct: the kernel uses negative indices into a pointer at the middle of its table, and a pool that is larger than the live signal.
#include <cstdio>
#include <cstdlib>

#define MAX_LAG 40
#define POOL 4096

__global__ void correlate(const int *signal, int live, int *centre) {
  int lag = (int)(blockIdx.x * blockDim.x + threadIdx.x) - MAX_LAG;
  if (lag > MAX_LAG) return;
  int from = lag < 0 ? -lag : 0;
  int to = lag > 0 ? live - lag : live;
  int sum = 0;
  for (int i = from; i < to; i++) sum += signal[i] * signal[i + lag];
  centre[lag] = sum;
}

int main(int argc, char **argv) {
  int live = argc > 1 ? atoi(argv[1]) : 3000;
  if (live > POOL) live = POOL;
  if (live < MAX_LAG) live = MAX_LAG;
  int *signal, *table;
  if (cudaMallocManaged(&signal, POOL * sizeof(int))) return 2;
  if (cudaMallocManaged(&table, (2 * MAX_LAG + 1) * sizeof(int))) return 2;
  for (int i = 0; i < live; i++) signal[i] = 1;
  correlate<<<(2 * MAX_LAG + 32) / 32, 32>>>(signal, live, table + MAX_LAG);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int lag = -MAX_LAG; lag <= MAX_LAG; lag++) bad += table[lag + MAX_LAG] != live - abs(lag);
  cudaFree(signal);
  cudaFree(table);
  printf("%d bad\n", bad);
  return bad != 0;
}
