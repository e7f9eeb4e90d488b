// Right: ghost rows and ghost columns are copied within one array, between ranges that share no byte.
#include <stdio.h>
#define NX 10
#define NY 6
#define LD (NX + 2)
#define P(i, j) (f + (j) * LD + (i))
static void wrap_(double *f) {
  const size_t w = sizeof(double), ld = LD * w;
  cudaMemcpy2D(P(0, 1), ld, P(NX, 1), ld, w, NY, cudaMemcpyDeviceToDevice);
  cudaMemcpy2D(P(NX + 1, 1), ld, P(1, 1), ld, w, NY, cudaMemcpyDeviceToDevice);
  cudaMemcpy(P(0, 0), P(0, NY), ld, cudaMemcpyDeviceToDevice);
  cudaMemcpy(P(0, NY + 1), P(0, 1), ld, cudaMemcpyDeviceToDevice);
}
int main(void) {
  static double h[NY + 2][LD];
  double *f;
  for (int j = 1; j <= NY; j++)
    for (int i = 1; i <= NX; i++) h[j][i] = 100 * j + i;
  cudaMalloc((void **)&f, sizeof h);
  cudaMemcpy(f, h, sizeof h, cudaMemcpyHostToDevice);
  wrap_(f);
  cudaMemcpy(h, f, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(f);
  return h[0][0] != 100 * NY + NX;
}
