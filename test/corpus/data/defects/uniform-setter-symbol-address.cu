// A generic setter writes constants; it takes the address of the reference it should pass as the symbol.
#include <cstdio>
struct Fog { float density, start; };
__constant__ Fog cFog;
namespace render {
template <class T> bool SetUniform(const T &slot, const T &value) {
#ifdef FIXED
  return cudaMemcpyToSymbol(slot, &value, sizeof(T)) == cudaSuccess;
#else
  return cudaMemcpyToSymbol(&slot, &value, sizeof(T)) == cudaSuccess; // expect: cuda-symbol-misuse
#endif
}
}
__global__ void Shade(float *px) { px[threadIdx.x] = cFog.density * (threadIdx.x - cFog.start); }
int main() {
  float *px, out[8];
  cudaMalloc(&px, sizeof out);
  if (!render::SetUniform(cFog, Fog{2.f, 1.f})) // expect: cuda-symbol-misuse
    std::puts("uniform rejected");
  Shade<<<1, 8>>>(px);
  cudaMemcpy(out, px, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(px);
  std::printf("%g\n", out[5]);
  return out[5] != 8.f;
}
