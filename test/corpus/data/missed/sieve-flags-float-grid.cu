// Marks odd numbers from 0 to 2^25 inclusive; the count loses its last unit when converted to float for the grid size.
#include <cmath>
#include <cstdio>
#include <vector>

__global__ void seedSieve(char* flags, unsigned count) {
  const unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v < count) flags[v] = v & 1 ? 'p' : 'c';  // expect: cuda-launch-coverage
}

int main() {
  const unsigned limit = 1u << 25, count = limit + 1, threads = 512;
  char* flags = nullptr;
  if (cudaMalloc(&flags, count) != cudaSuccess) return 2;
  cudaMemset(flags, '?', count);
#ifdef FIXED
  const unsigned blocks = static_cast<unsigned>(std::ceil(static_cast<double>(count) / threads));
#else
  const unsigned blocks = static_cast<unsigned>(std::ceil(static_cast<float>(count) / threads));  // expect: cuda-launch-coverage
#endif
  seedSieve<<<blocks, threads>>>(flags, count);  // expect: cuda-launch-coverage

  std::vector<char> host(count);
  if (cudaMemcpy(host.data(), flags, count, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  cudaFree(flags);
  unsigned bad = 0;
  for (unsigned v = 0; v < count; ++v) bad += host[v] != (v & 1 ? 'p' : 'c');
  printf("%u flags unset\n", bad);
  return bad != 0;
}
