// Right: while one part of a pinned block downloads, the host writes only another part and merely reads the upload source.
#include <numeric>
__global__ void fill(int *v) { v[threadIdx.x] += 5; }
int main() {
  constexpr int half = 128;
  int *block, *d;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMallocHost(&block, 3 * half * sizeof(int));
  cudaMalloc(&d, half * sizeof(int));
  int *input = block, *gpuPart = block + half, *cpuPart = block + 2 * half;
  std::iota(input, input + half, 0);
  cudaMemcpyAsync(d, input, half * sizeof(int), cudaMemcpyHostToDevice, s);
  fill<<<1, half, 0, s>>>(d);
  cudaMemcpyAsync(gpuPart, d, half * sizeof(int), cudaMemcpyDeviceToHost, s);
  for (int i = 0; i < half; ++i) cpuPart[i] = input[i] + 5;
  cudaStreamSynchronize(s);
  int bad = 0;
  for (int i = 0; i < half; ++i) bad += cpuPart[i] != gpuPart[i];
  cudaFree(d);
  cudaFreeHost(block);
  cudaStreamDestroy(s);
  return bad;
}
