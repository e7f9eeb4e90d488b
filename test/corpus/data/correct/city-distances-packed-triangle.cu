// Correct: a square grid writes a packed triangle of half the size, since only threads below the diagonal store.
#include <cstdio>
#include <cstdlib>

__host__ __device__ inline size_t packed(int i, int j) { return size_t(i) * (i - 1) / 2 + j; }

__global__ void distances(const int* milepost, int* table, int cities) {
  const int i = blockIdx.y * blockDim.y + threadIdx.y;
  const int j = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= cities || j >= i) return;
  table[packed(i, j)] = abs(milepost[i] - milepost[j]);
}

int main(int argc, char** argv) {
  const int cities = argc > 1 ? atoi(argv[1]) : 257;
  if (cities < 2 || cities > 5000) return 2;
  int *milepost, *table;
  if (cudaMallocManaged(&milepost, cities * sizeof(int))) return 2;
  if (cudaMallocManaged(&table, size_t(cities) * (cities - 1) / 2 * sizeof(int))) return 2;
  for (int i = 0; i < cities; ++i) milepost[i] = 3 * i;
  const dim3 grid((cities - 1 + 15) / 16, (cities + 15) / 16);
  distances<<<grid, dim3(16, 16)>>>(milepost, table, cities);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int i = 1; i < cities; ++i)
    for (int j = 0; j < i; ++j) bad += table[packed(i, j)] != 3 * (i - j);
  cudaFree(milepost);
  cudaFree(table);
  printf("%d bad\n", bad);
  return bad != 0;
}
