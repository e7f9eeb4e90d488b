// A helper returns blocks and threads as a pair; the structured binding takes them in the other order.
#include <utility>
#include <vector>
__global__ void mark(char *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 1;
}
static std::pair<int, int> shapeFor(int n) {
  constexpr int threads = 256;
  return {(n + threads - 1) / threads, threads};
}
int main() {
  const int n = 1280 * 720;
  char *v;
  cudaMalloc(&v, n);
  cudaMemset(v, 0, n);
#ifdef FIXED
  auto [blocks, threads] = shapeFor(n);
#else
  auto [threads, blocks] = shapeFor(n); // expect: cuda-launch-config
#endif
  mark<<<blocks, threads>>>(v, n); // expect: cuda-launch-config
  std::vector<char> h(n);
  cudaMemcpy(h.data(), v, n, cudaMemcpyDeviceToHost);
  cudaFree(v);
  return h.back() != 1;
}
