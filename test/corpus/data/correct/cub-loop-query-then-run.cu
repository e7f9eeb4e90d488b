// Right: a two-turn loop first queries and then runs CUB's scan, which may work in place.
#include <cub/device/device_scan.cuh>
#include <vector>
template <class Call> cudaError_t withScratch(cudaStream_t s, Call call) {
  void *temp = nullptr;
  size_t bytes = 0;
  cudaError_t e = cudaSuccess;
  for (int pass = 0; pass < 2 && !e; ++pass) {
    e = call(temp, bytes);
    if (!pass && !e) e = cudaMallocAsync(&temp, bytes, s);
  }
  if (temp) cudaFreeAsync(temp, s);
  return e;
}
int main() {
  std::vector<int> h(3000, 1);
  int *d;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMalloc(&d, h.size() * sizeof(int));
  cudaMemcpyAsync(d, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice, s);
  withScratch(s, [&](void *t, size_t &b) { return cub::DeviceScan::ExclusiveSum(t, b, d, d, 3000, s); });
  cudaMemcpyAsync(h.data(), d, h.size() * sizeof(int), cudaMemcpyDeviceToHost, s);
  cudaStreamSynchronize(s);
  cudaFree(d);
  cudaStreamDestroy(s);
  return h.back() != 2999;
}
