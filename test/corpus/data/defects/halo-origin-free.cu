// Device arrays are shifted so that index -NG is valid, as in Fortran; the shifted pointer is what gets freed.
#include <stdio.h>
#define NG 3
static double *allocate_(int n) {
  double *base;
  if (cudaMalloc((void **)&base, (n + 2 * NG) * sizeof(double))) return NULL;
  cudaMemset(base, 0, (n + 2 * NG) * sizeof(double));
  return base + NG;
}
static int deallocate_(double *a) {
#ifdef FIXED
  return cudaFree(a - NG);
#else
  return cudaFree(a); // expect: cuda-mismatched-free
#endif
}
__global__ void source(double *q) { q[threadIdx.x] = q[-1] + 1; }
int main(void) {
  double q0, *q = allocate_(48);
  if (!q) return 2;
  source<<<1, 48>>>(q);
  cudaMemcpy(&q0, q, sizeof q0, cudaMemcpyDeviceToHost);
  int ierr = deallocate_(q); // expect: cuda-mismatched-free
  printf("ierr=%d\n", ierr);
  return ierr || q0 != 1;
}
