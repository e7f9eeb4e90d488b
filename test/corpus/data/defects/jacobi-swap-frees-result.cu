// Ping-pongs two buffers three times, then frees the "temporary", which after an odd count holds the result.
#include <stdio.h>
#define SWAP(a, b) { float *t_ = a; a = b; b = t_; }
__global__ void halve(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x] / 2; }
static float *smooth(float *u, int n, int passes) {
  float *tmp, *src = u, *dst;
  cudaMalloc((void **)&tmp, n * sizeof(float));
  dst = tmp;
  while (passes--) {
    halve<<<1, n>>>(src, dst);
    SWAP(src, dst)
  }
#ifdef FIXED
  cudaFree(dst);
#else
  cudaFree(tmp); // expect: cuda-use-after-free
#endif
  return src;
}
int main(void) {
  float h[4] = {8, 16, 24, 32}, *u;
  cudaMalloc((void **)&u, sizeof h);
  cudaMemcpy(u, h, sizeof h, cudaMemcpyHostToDevice);
  u = smooth(u, 4, 3);
  cudaMemcpy(h, u, sizeof h, cudaMemcpyDeviceToHost); // expect: cuda-use-after-free
  cudaFree(u);
  return h[3] != 4;
}
