// Correct: a butterfly pass without guards; the length is a power of two of at least 1024 by construction.
#include <cstdio>
#include <cstdlib>

__global__ void butterfly(int* x, unsigned span) {
  const unsigned t = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lo = ((t & ~(span - 1)) << 1) | (t & (span - 1));
  const int a = x[lo], b = x[lo + span];
  x[lo] = a + b;
  x[lo + span] = a - b;
}

int main(int argc, char** argv) {
  const int wanted = argc > 1 ? atoi(argv[1]) : 50000;
  if (wanted < 1 || wanted > (1 << 22)) return 2;
  unsigned n = 1024;
  while (n < unsigned(wanted)) n <<= 1;
  int* x;
  if (cudaMallocManaged(&x, n * sizeof(int))) return 2;
  for (unsigned i = 0; i < n; ++i) x[i] = 1;

  for (unsigned span = 1; span < n; span <<= 1) butterfly<<<n / 2 / 256, 256>>>(x, span);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int bad = x[0] != int(n);
  for (unsigned i = 1; i < n; ++i) bad += x[i] != 0;
  cudaFree(x);
  printf("%d bad coefficients\n", bad);
  return bad != 0;
}
