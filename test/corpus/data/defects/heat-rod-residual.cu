// Relaxes a heated rod in Fortran-like C; the convergence test indexes the device work array on the host.
#include <math.h>
#include <stdio.h>
#define NX 64
#define U(i) u[(i)-1]
#define W(i) w[(i)-1]
static struct { double *u, *w; int iter; } comblk;
__global__ void sweep(const double *u, double *w) {
  int i = threadIdx.x + 1;
  W(i) = (i == 1 || i == NX) ? U(i) : 0.5 * (U(i - 1) + U(i + 1));
}
static void resid_(const int *n, const double *u, const double *w, double *r) {
  *r = 0;
  for (int i = 1; i <= *n; i++) *r = fmax(*r, fabs(U(i) - W(i))); // expect: cuda-host-deref
}
int main(void) {
  double u[NX], w[NX], r;
  int n = NX;
  for (int i = 1; i <= n; i++) U(i) = i;
  cudaMalloc((void **)&comblk.u, sizeof u);
  cudaMalloc((void **)&comblk.w, sizeof w);
  cudaMemcpy(comblk.u, u, sizeof u, cudaMemcpyHostToDevice);
  sweep<<<1, NX>>>(comblk.u, comblk.w);
  cudaMemcpy(w, comblk.w, sizeof w, cudaMemcpyDeviceToHost);
#ifdef FIXED
  resid_(&n, u, w, &r);
#else
  resid_(&n, u, comblk.w, &r); // expect: cuda-host-deref
#endif
  cudaFree(comblk.u);
  cudaFree(comblk.w);
  return r > 1e-12;
}
