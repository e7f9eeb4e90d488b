// Smooths an ECG trace through a shared tile that has room for the halo on one side only.
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 128
#define RADIUS 6
#ifdef FIXED
#define TILE (BLOCK + 2 * RADIUS)
#else
#define TILE (BLOCK + RADIUS)
#endif

__global__ void smooth(const int *in, int *out, int n) {
  __shared__ int tile[TILE];  // expect: cuda-kernel-overflow
  int g = blockIdx.x * BLOCK + threadIdx.x;
  int l = threadIdx.x + RADIUS;
  tile[l] = g < n ? in[g] : 0;
  if (threadIdx.x < RADIUS) {
    tile[l - RADIUS] = g >= RADIUS ? in[g - RADIUS] : 0;
    tile[l + BLOCK] = g + BLOCK < n ? in[g + BLOCK] : 0;  // expect: cuda-kernel-overflow
  }
  __syncthreads();
  int sum = 0;
  for (int d = -RADIUS; d <= RADIUS; d++) sum += tile[l + d];  // expect: cuda-kernel-overflow
  if (g < n) out[g] = sum;
}

int main(void) {
  int n = 5000, bad = 0, *in, *out;
  if (cudaMallocManaged(&in, n * sizeof(int)) || cudaMallocManaged(&out, n * sizeof(int))) return 2;
  for (int i = 0; i < n; i++) in[i] = i % 37;
  smooth<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(in, out, n);  // expect: cuda-kernel-overflow
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < n; i++) {
    int want = 0;
    for (int j = i - RADIUS; j <= i + RADIUS; j++)
      if (j >= 0 && j < n) want += in[j];
    bad += out[i] != want;
  }
  cudaFree(in);
  cudaFree(out);
  printf("%d bad\n", bad);
  return bad != 0;
}
