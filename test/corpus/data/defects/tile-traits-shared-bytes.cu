// Reverses a tile through dynamic shared memory; the traits give its size in elements, not bytes.
#include <numeric>
template <class T, int Width> struct TileTraits {
  using Element = T;
  static constexpr int kThreads = Width;
#ifdef FIXED
  static constexpr size_t kShared = Width * sizeof(T);
#else
  static constexpr size_t kShared = Width; // expect: cuda-launch-config
#endif
};
__global__ void reverse(double *v) {
  extern __shared__ double tile[];
  tile[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
template <class Traits> void dispatch(typename Traits::Element *v) {
  reverse<<<1, Traits::kThreads, Traits::kShared>>>(v); // expect: cuda-launch-config
}
int main() {
  double h[512], *d;
  std::iota(h, h + 512, 0.0);
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  dispatch<TileTraits<double, 512>>(d);
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(d);
  return h[0] != 511;
}
