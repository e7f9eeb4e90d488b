// Accrues interest on every loan; ceil() is applied to a quotient that integer division has already rounded down.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define THREADS 256

__global__ void accrue(long long *cents, int loans) {
  int i = threadIdx.x + blockDim.x * blockIdx.x;
  if (i < loans) cents[i] += cents[i] / 100;  // expect: cuda-launch-coverage
}

int main(int argc, char **argv) {
  int loans = argc > 1 ? atoi(argv[1]) : 12345;
  if (loans < THREADS || loans > 10000000) return 2;
  size_t bytes = loans * sizeof(long long);
  long long *h = (long long *)malloc(bytes), *d;
  if (!h || cudaMalloc((void **)&d, bytes) != cudaSuccess) return 2;
  for (int i = 0; i < loans; i++) h[i] = 50000;
  cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
#ifdef FIXED
  int blocks = (int)ceil(loans / (double)THREADS);
#else
  int blocks = (int)ceil((double)(loans / THREADS));  // expect: cuda-launch-coverage
#endif
  accrue<<<blocks, THREADS>>>(d, loans);  // expect: cuda-launch-coverage
  cudaMemcpy(h, d, bytes, cudaMemcpyDeviceToHost);
  int bad = 0;
  for (int i = 0; i < loans; i++) bad += h[i] != 50500;
  printf("%d loans missed\n", bad);
  cudaFree(d);
  free(h);
  return bad != 0;
}
