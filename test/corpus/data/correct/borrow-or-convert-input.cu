// Right: the input is borrowed when it is already on the device and staged otherwise; only a staged copy is freed.
#include <stdio.h>
__global__ void total(const int *v, int n, int *sum) { *sum = 0; while (n--) *sum += v[n]; }
static int on_device(const void *p) {
  cudaPointerAttributes a;
  return cudaPointerGetAttributes(&a, p) == cudaSuccess && a.type == cudaMemoryTypeDevice;
}
static int isum(const int *x, int n) {
  int *dx = (int *)x, *dsum, sum;
  if (!on_device(x)) {
    cudaMalloc((void **)&dx, n * sizeof *dx);
    cudaMemcpy(dx, x, n * sizeof *dx, cudaMemcpyHostToDevice);
  }
  cudaMalloc((void **)&dsum, sizeof *dsum);
  total<<<1, 1>>>(dx, n, dsum);
  cudaMemcpy(&sum, dsum, sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(dsum);
  if (dx != x) cudaFree(dx);
  return sum;
}
int main(void) {
  int h[5] = {1, 2, 3, 4, 5}, *d;
  cudaMalloc((void **)&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  int bad = isum(h, 5) != 15 || isum(d, 5) != 15 || isum(d + 3, 2) != 9;
  cudaFree(d);
  return bad;
}
