// Stamps glyph ids into a 256x192 atlas; the helper that computes a texel offset still returns a short from the days of smaller atlases.
#include <cstdio>
#include <vector>

#ifdef FIXED
typedef int offset_t;
#else
typedef short offset_t;
#endif

enum { ATLAS_W = 256, ATLAS_H = 192, GLYPH = 16 };

static __device__ __forceinline__ offset_t texel(int x, int y) {
  return y * ATLAS_W + x;  // expect: cuda-kernel-overflow
}

__global__ void stamp(unsigned char* atlas) {
  const int x = blockIdx.x * GLYPH + threadIdx.x, y = blockIdx.y * GLYPH + threadIdx.y;
  atlas[texel(x, y)] = blockIdx.y * gridDim.x + blockIdx.x;  // expect: cuda-kernel-overflow
}

int main() {
  unsigned char* atlas;
  if (cudaMalloc(&atlas, ATLAS_W * ATLAS_H) != cudaSuccess) return 2;
  cudaMemset(atlas, 0, ATLAS_W * ATLAS_H);
  stamp<<<dim3(ATLAS_W / GLYPH, ATLAS_H / GLYPH), dim3(GLYPH, GLYPH)>>>(atlas);  // expect: cuda-kernel-overflow
  std::vector<unsigned char> host(ATLAS_W * ATLAS_H);
  if (cudaMemcpy(host.data(), atlas, host.size(), cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  cudaFree(atlas);
  int bad = 0;
  for (int y = 0; y < ATLAS_H; ++y)
    for (int x = 0; x < ATLAS_W; ++x) bad += host[y * ATLAS_W + x] != y / GLYPH * (ATLAS_W / GLYPH) + x / GLYPH;
  printf("%d bad texels\n", bad);
  return bad != 0;
}
