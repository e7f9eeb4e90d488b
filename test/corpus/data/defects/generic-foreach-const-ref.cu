// A generic for-each kernel takes its functor by const reference, so the device reads the host's stack.
#include <array>
namespace par {
#ifdef FIXED
template <class Op> __global__ void each(Op op, float *v) {
#else
template <class Op> __global__ void each(const Op &op, float *v) { // expect: cuda-kernel-parameter
#endif
  v[threadIdx.x] = op(threadIdx.x);
}
template <class Op> void tabulate(float *v, int n, const Op &op) {
  each<<<1, n>>>(op, v); // expect: cuda-kernel-parameter
}
}
struct Line {
  float slope, intercept;
  __device__ float operator()(int x) const { return slope * x + intercept; }
};
int main() {
  std::array<float, 32> y{};
  float *v;
  cudaMalloc(&v, sizeof y);
  par::tabulate(v, y.size(), Line{2, 1}); // expect: cuda-kernel-parameter
  cudaMemcpy(y.data(), v, sizeof y, cudaMemcpyDeviceToHost);
  cudaFree(v);
  return y[10] != 21;
}
