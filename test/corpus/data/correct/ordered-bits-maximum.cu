// Right: non-negative floats order as their bits do, so an unsigned atomicMax is read back as a float on purpose.
#include <complex>
#include <cuComplex.h>
#include <vector>
__global__ void loudest(const cuFloatComplex *z, unsigned *bits) {
  atomicMax(bits, __float_as_uint(cuCabsf(z[threadIdx.x])));
}
int main() {
  std::vector<std::complex<float>> z(32, {0.5f, 0});
  z[11] = {0, 8};
  cuFloatComplex *dz;
  unsigned *bits;
  cudaMalloc(&dz, z.size() * 2 * sizeof(float));
  cudaMalloc(&bits, sizeof(unsigned));
  cudaMemcpy(dz, z.data(), z.size() * 2 * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(bits, 0, sizeof(unsigned));
  loudest<<<1, 32>>>(dz, bits);
  union { unsigned u; float f; } peak;
  static_assert(sizeof peak == sizeof(float), "same width");
  cudaMemcpy(&peak, bits, sizeof peak, cudaMemcpyDeviceToHost);
  cudaFree(dz);
  cudaFree(bits);
  return peak.f != 8;
}
