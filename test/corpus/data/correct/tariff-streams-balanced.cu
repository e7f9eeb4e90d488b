// Correct: each of three streams gets its own share of the meters, with bounds that split the total exactly.
#include <array>
#include <cstdio>
#include <cstdlib>

__global__ void bill(int* units, long begin, long end, int rate) {
  const long i = begin + blockIdx.x * long(blockDim.x) + threadIdx.x;
  if (i < end) units[i] *= rate;
}

int main(int argc, char** argv) {
  const long meters = argc > 1 ? std::atol(argv[1]) : 100001;
  if (meters < 3 || meters > 100000000) return 2;
  int *host, *units;
  if (cudaMallocHost(&host, meters * sizeof(int)) || cudaMalloc(&units, meters * sizeof(int))) return 2;
  for (long i = 0; i < meters; ++i) host[i] = i % 900;
  std::array<cudaStream_t, 3> streams;
  for (auto& s : streams) cudaStreamCreate(&s);
  for (int s = 0; s < 3; ++s) {
    const long begin = meters * s / 3, end = meters * (s + 1) / 3;
    const size_t bytes = (end - begin) * sizeof(int);
    cudaMemcpyAsync(units + begin, host + begin, bytes, cudaMemcpyHostToDevice, streams[s]);
    bill<<<(end - begin + 255) / 256, 256, 0, streams[s]>>>(units, begin, end, 7);
    cudaMemcpyAsync(host + begin, units + begin, bytes, cudaMemcpyDeviceToHost, streams[s]);
  }
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  long bad = 0;
  for (long i = 0; i < meters; ++i) bad += host[i] != i % 900 * 7;
  for (auto& s : streams) cudaStreamDestroy(s);
  cudaFree(units);
  cudaFreeHost(host);
  printf("%ld bad bills\n", bad);
  return bad != 0;
}
