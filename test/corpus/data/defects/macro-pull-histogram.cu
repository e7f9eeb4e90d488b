// Transfer macros written for scalars take the address of their argument; one is applied to a heap pointer.
#include <stdlib.h>
#define DEV(name) name##_dev
#define DECLARE(T, name, n) T *DEV(name); cudaMalloc((void **)&DEV(name), (n) * sizeof(T))
#define PULL(name) cudaMemcpy(&name, DEV(name), sizeof(*DEV(name)), cudaMemcpyDeviceToHost)
#define PULL_N(name, n) cudaMemcpy(&name, DEV(name), (n) * sizeof(*DEV(name)), cudaMemcpyDeviceToHost) // expect: cuda-address-of-pointer
#define PULL_HEAP(name, n) cudaMemcpy(name, DEV(name), (n) * sizeof(*DEV(name)), cudaMemcpyDeviceToHost)
#define DROP(name) cudaFree(DEV(name))
__global__ void fill(int *bins, int *used) {
  bins[threadIdx.x] = threadIdx.x;
  if (!threadIdx.x) *used = blockDim.x;
}
int main() {
  int used = 0, *bins = (int *)calloc(40, sizeof(int));
  DECLARE(int, bins, 40);
  DECLARE(int, used, 1);
  fill<<<1, 40>>>(DEV(bins), DEV(used));
  PULL(used);
#ifdef FIXED
  PULL_HEAP(bins, 40);
#else
  PULL_N(bins, 40); // expect: cuda-address-of-pointer|cuda-buffer-overflow
#endif
  int bad = used != 40 || bins[39] != 39;
  DROP(bins);
  DROP(used);
  free(bins);
  return bad;
}
