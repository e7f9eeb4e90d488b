// Cholesky-factors a matrix LAPACK style; the info argument is a host int although cuSOLVER writes it on the device.
#include <cusolverDn.h>
#include <math.h>
static void dpotrf_gpu(int n, double *a, int lda, int *info) {
  cusolverDnHandle_t h;
  double *da, *work;
  int lwork, *dinfo;
  cusolverDnCreate(&h);
  cudaMalloc((void **)&da, sizeof(double) * lda * n);
  cudaMalloc((void **)&dinfo, sizeof(int));
  cudaMemcpy(da, a, sizeof(double) * lda * n, cudaMemcpyHostToDevice);
  cusolverDnDpotrf_bufferSize(h, CUBLAS_FILL_MODE_LOWER, n, da, lda, &lwork);
  cudaMalloc((void **)&work, sizeof(double) * lwork);
#ifdef FIXED
  cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, n, da, lda, work, lwork, dinfo);
  cudaMemcpy(info, dinfo, sizeof(int), cudaMemcpyDeviceToHost);
#else
  cusolverDnDpotrf(h, CUBLAS_FILL_MODE_LOWER, n, da, lda, work, lwork, info); // expect: cuda-host-pointer-on-device
#endif
  cudaMemcpy(a, da, sizeof(double) * lda * n, cudaMemcpyDeviceToHost);
  cudaFree(work); cudaFree(dinfo); cudaFree(da);
  cusolverDnDestroy(h);
}
int main(void) {
  double a[4] = {4, 2, 2, 10};
  int info = -1;
  dpotrf_gpu(2, a, 2, &info); // expect: cuda-host-pointer-on-device
  return info != 0 || fabs(a[3] - 3) > 1e-12;
}
