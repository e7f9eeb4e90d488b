// Correct: eight persistent blocks take their first tile by block number and every later one from an atomic counter.
#include <cstdio>

__host__ __device__ int steps(unsigned long long v) {
  int s = 0;
  for (; v != 1; ++s) v = v & 1 ? 3 * v + 1 : v / 2;
  return s;
}

__global__ void worker(int* out, unsigned n, unsigned* ticket) {
  __shared__ unsigned next;
  unsigned tile = blockIdx.x;
  while (tile * blockDim.x < n) {
    const unsigned i = tile * blockDim.x + threadIdx.x;
    if (i < n) out[i] = steps(i + 1);
    if (threadIdx.x == 0) next = gridDim.x + atomicAdd(ticket, 1u);
    __syncthreads();
    tile = next;
    __syncthreads();
  }
}

int main() {
  const unsigned n = 30000;
  int* out;
  unsigned* ticket;
  if (cudaMallocManaged(&out, n * sizeof(int)) || cudaMalloc(&ticket, sizeof(unsigned))) return 2;
  cudaMemset(ticket, 0, sizeof(unsigned));
  worker<<<8, 128>>>(out, n, ticket);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (unsigned i = 0; i < n; ++i) bad += out[i] != steps(i + 1);
  cudaFree(out);
  cudaFree(ticket);
  printf("%d bad\n", bad);
  return bad != 0;
}
