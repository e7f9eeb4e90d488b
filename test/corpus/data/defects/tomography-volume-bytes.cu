// Allocates a 1100-cubed float volume; the byte count is formed in unsigned int and wraps before it is returned as size_t.
#include <cstdio>
struct Geometry {
  unsigned nx, ny, nz, bytesPerVoxel;
  size_t voxels() const { return size_t(nx) * ny * nz; }
#ifdef FIXED
  size_t bytes() const { return voxels() * bytesPerVoxel; }
#else
  size_t bytes() const { return nx * ny * nz * bytesPerVoxel; } // expect: cuda-size-overflow
#endif
};
static constexpr Geometry kScanner{1100, 1100, 1100, 4};
__global__ void air(float *v, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = -1000.f;
}
int main() {
  float *volume, corner = 0;
  if (cudaMalloc(&volume, kScanner.bytes()) != cudaSuccess) { // expect: cuda-size-overflow
    std::puts("volume does not fit");
    return 2;
  }
  air<<<1024, 256>>>(volume, kScanner.voxels());
  cudaMemcpy(&corner, volume + kScanner.voxels() - 1, sizeof corner, cudaMemcpyDeviceToHost);
  cudaFree(volume);
  return corner != -1000.f;
}
