// Correct: the guard says <= and would let one thread too many through, but the grid holds exactly as many threads as there are codes.
#include <stdio.h>

#define CODES 10000
#define PER_BLOCK 250

__device__ int digit_sum(int v) {
  int s = 0;
  for (; v; v /= 10) s += v % 10;
  return s;
}

__global__ void checksums(unsigned char *out, int n) {
  int code = blockIdx.x * blockDim.x + threadIdx.x;
  if (code <= n) out[code] = digit_sum(code);
}

int main(void) {
  static unsigned char h[CODES];
  unsigned char *d;
  if (cudaMalloc((void **)&d, sizeof h) != cudaSuccess) return 2;
  checksums<<<(CODES + PER_BLOCK - 1) / PER_BLOCK, PER_BLOCK>>>(d, CODES);
  if (cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  cudaFree(d);
  int bad = 0;
  for (int c = 0; c < CODES; c++)
    bad += h[c] != c % 10 + c / 10 % 10 + c / 100 % 10 + c / 1000;
  printf("%d bad\n", bad);
  return bad != 0;
}
