// A macro wraps CUB's two-call protocol; it sizes the scratch but passes the null probe again, so the sum never runs.
#include <cub/device/device_reduce.cuh>
#include <vector>
#ifdef FIXED
#define SECOND_PASS(fn, ...) fn(storage, bytes, __VA_ARGS__)
#else
#define SECOND_PASS(fn, ...) fn(probe, bytes, __VA_ARGS__) // expect: cuda-scratch-buffer
#endif
#define CUB_CALL(fn, ...) do { \
    void *probe = nullptr, *storage = nullptr; \
    size_t bytes = 0; \
    fn(probe, bytes, __VA_ARGS__); \
    cudaMalloc(&storage, bytes); \
    SECOND_PASS(fn, __VA_ARGS__); \
    cudaFree(storage); \
  } while (0)
int main() {
  std::vector<int> h(5000, 2);
  int *in, *out, sum = 0;
  cudaMalloc(&in, h.size() * sizeof(int));
  cudaMalloc(&out, sizeof(int));
  cudaMemset(out, 0, sizeof(int));
  cudaMemcpy(in, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice);
  CUB_CALL(cub::DeviceReduce::Sum, in, out, 5000); // expect: cuda-scratch-buffer
  cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  return sum != 10000;
}
