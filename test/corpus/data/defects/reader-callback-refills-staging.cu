// A reader callback refills one pinned block while the previous asynchronous upload from it may still be running.
#include <string.h>
#define BLOCK 65536
typedef void (*read_fn)(void *user, unsigned char *to, int block);
static void synthetic(void *user, unsigned char *to, int block) {
  memset(to, *(int *)user + block, BLOCK); // expect: cuda-missing-sync
}
static void pump(read_fn rd, void *user, unsigned char *dev, int blocks) {
  unsigned char *stage;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMallocHost((void **)&stage, BLOCK);
  for (int b = 0; b < blocks; b++) {
    rd(user, stage, b); // expect: cuda-missing-sync
    cudaMemcpyAsync(dev + b * BLOCK, stage, BLOCK, cudaMemcpyHostToDevice, s); // expect: cuda-missing-sync
#ifdef FIXED
    cudaStreamSynchronize(s);
#endif
  }
  cudaStreamSynchronize(s);
  cudaFreeHost(stage);
  cudaStreamDestroy(s);
}
int main(void) {
  unsigned char *dev, got;
  int base = 10;
  cudaMalloc((void **)&dev, 8 * BLOCK);
  pump(synthetic, &base, dev, 8);
  cudaMemcpy(&got, dev + BLOCK - 1, 1, cudaMemcpyDeviceToHost);
  cudaFree(dev);
  return got != 10;
}
