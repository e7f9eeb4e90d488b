// Correct: a multiplicative hash wraps in 32 bits on purpose, and its top bits index a table of matching size.
#include <cstdint>
#include <cstdio>
#include <vector>

constexpr int kBits = 10;
constexpr uint32_t kBuckets = 1u << kBits;

__host__ __device__ inline uint32_t bucketOf(uint32_t ticket) { return (ticket * 2654435761u) >> (32 - kBits); }

__global__ void spread(unsigned* load, uint32_t tickets) {
  const uint32_t t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < tickets) atomicAdd(&load[bucketOf(t)], 1u);
}

template <class... Params, class... Args>
cudaError_t launch(void (*kernel)(Params...), dim3 grid, dim3 block, Args... args) {
  kernel<<<grid, block>>>(args...);
  return cudaGetLastError();
}

int main() {
  const uint32_t tickets = 500000;
  unsigned* load;
  if (cudaMalloc(&load, kBuckets * sizeof(unsigned)) != cudaSuccess) return 2;
  cudaMemset(load, 0, kBuckets * sizeof(unsigned));
  if (launch(spread, (tickets + 255) / 256, 256, load, tickets) != cudaSuccess) return 1;
  std::vector<unsigned> got(kBuckets), want(kBuckets);
  cudaMemcpy(got.data(), load, kBuckets * sizeof(unsigned), cudaMemcpyDeviceToHost);
  cudaFree(load);
  for (uint32_t t = 0; t < tickets; ++t) ++want[bucketOf(t)];
  puts(got == want ? "ok" : "mismatch");
  return got == want ? 0 : 1;
}
