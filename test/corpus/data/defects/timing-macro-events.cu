// TIC and TOC macros time each step of a loop; the two events made every time are never destroyed.
#include <stdio.h>
#define TIC(t) cudaEvent_t t##_a, t##_b; cudaEventCreate(&t##_a); cudaEventCreate(&t##_b); cudaEventRecord(t##_a) // expect: cuda-leak
#define LAP(t, ms) cudaEventRecord(t##_b); cudaEventSynchronize(t##_b); cudaEventElapsedTime(&ms, t##_a, t##_b)
#ifdef FIXED
#define TOC(t, ms) LAP(t, ms); cudaEventDestroy(t##_a); cudaEventDestroy(t##_b)
#else
#define TOC(t, ms) LAP(t, ms) // expect: cuda-leak
#endif
__global__ void tick(int *c) { ++*c; }
static float timed_step(int *c) {
  float ms = 0;
  TIC(step); // expect: cuda-leak
  tick<<<1, 1>>>(c);
  TOC(step, ms); // expect: cuda-leak
  return ms; // expect: cuda-leak
} // expect: cuda-leak
int main(void) {
  int *c, n = 0;
  float total = 0;
  cudaMalloc((void **)&c, sizeof *c);
  cudaMemset(c, 0, sizeof *c);
  for (int i = 0; i < 500; i++) total += timed_step(c);
  cudaMemcpy(&n, c, sizeof n, cudaMemcpyDeviceToHost);
  cudaFree(c);
  printf("%.2f ms\n", total);
  return n != 500;
}
