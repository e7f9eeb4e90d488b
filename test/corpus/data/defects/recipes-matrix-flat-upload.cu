// A Numerical-Recipes style matrix is a row table over one block; the table is uploaded instead of the block.
#include <stdlib.h>
static double **dmatrix(int nr, int nc) {
  double **m = (double **)malloc(nr * sizeof(double *));
  m[0] = (double *)malloc(nr * nc * sizeof(double));
  for (int i = 1; i < nr; i++) m[i] = m[i - 1] + nc;
  return m;
}
static void free_dmatrix(double **m) { free(m[0]); free(m); }
__global__ void trace(const double *a, int n, double *t) {
  *t = 0;
  for (int i = 0; i < n; i++) *t += a[i * n + i];
}
int main(void) {
  int n = 6;
  double **a = dmatrix(n, n), *da, *dt, t;
  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i][j] = i == j;
  cudaMalloc((void **)&da, n * n * sizeof(double));
  cudaMalloc((void **)&dt, sizeof(double));
#ifdef FIXED
  cudaMemcpy(da, *a, n * n * sizeof(double), cudaMemcpyHostToDevice);
#else
  cudaMemcpy(da, a, n * n * sizeof(double), cudaMemcpyHostToDevice); // expect: cuda-type-mismatch|cuda-buffer-overflow
#endif
  trace<<<1, 1>>>(da, n, dt);
  cudaMemcpy(&t, dt, sizeof t, cudaMemcpyDeviceToHost);
  cudaFree(da); cudaFree(dt); free_dmatrix(a);
  return t != n;
}
