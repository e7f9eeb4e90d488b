// Runs an activation through a variadic launcher that caps the grid, though this kernel has no grid-stride loop.
#include <algorithm>
#include <cstdio>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <utility>

constexpr int kThreads = 256, kMaxBlocks = 4096;

template <class Kernel, class... Args>
void launch1d(Kernel kernel, int n, Args&&... args) {
  const int blocks = std::min((n + kThreads - 1) / kThreads, kMaxBlocks);  // expect: cuda-launch-coverage
  kernel<<<blocks, kThreads>>>(n, std::forward<Args>(args)...);  // expect: cuda-launch-coverage
}

__global__ void leakyRelu(int n, float* x, float slope) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  for (; i < n; i += gridDim.x * blockDim.x) x[i] = x[i] > 0 ? x[i] : x[i] * slope;
#else
  if (i < n) x[i] = x[i] > 0 ? x[i] : x[i] * slope;  // expect: cuda-launch-coverage
#endif
}

int main() {
  const int batch = 8, channels = 64, side = 56;
  const int n = batch * channels * side * side;
  thrust::device_vector<float> x(n, -4.0f);
  launch1d(leakyRelu, n, thrust::raw_pointer_cast(x.data()), 0.25f);  // expect: cuda-launch-coverage
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  const long done = thrust::count(x.begin(), x.end(), -1.0f);
  printf("%ld of %d activated\n", done, n);
  return done == n ? 0 : 1;
}
