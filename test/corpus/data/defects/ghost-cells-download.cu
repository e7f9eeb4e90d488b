// A shallow-water grid has ghost cells on the device only; the download uses the padded count for the unpadded host array.
#include <stdlib.h>
typedef struct { int nx, ng; float *h, *dh; } field_t;
#define NTOT(f) ((f)->nx + 2 * (f)->ng)
__global__ void level(float *h, int n) { if (threadIdx.x < n) h[threadIdx.x] = 2.f; }
static void field_init(field_t *f, int nx, int ng) {
  f->nx = nx;
  f->ng = ng;
  f->h = (float *)malloc(nx * sizeof(float));
  cudaMalloc((void **)&f->dh, NTOT(f) * sizeof(float));
}
static void field_get(field_t *f) {
#ifdef FIXED
  cudaMemcpy(f->h, f->dh + f->ng, f->nx * sizeof(float), cudaMemcpyDeviceToHost);
#else
  cudaMemcpy(f->h, f->dh, NTOT(f) * sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-buffer-overflow
#endif
}
int main(int argc, char **argv) {
  field_t eta;
  field_init(&eta, 100 + argc, 2);
  level<<<1, 256>>>(eta.dh, NTOT(&eta));
  field_get(&eta);
  int bad = eta.h[0] != 2.f;
  free(eta.h);
  cudaFree(eta.dh);
  return bad;
}
