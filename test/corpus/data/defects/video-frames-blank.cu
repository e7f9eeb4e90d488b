// Blanks 2400 full-HD luma frames; the frame offset is multiplied in 32 bits before it is stored in a size_t.
#include <cstdint>
#include <cstdio>

__global__ void blank(uint8_t* clip, uint32_t frameBytes, uint8_t level) {
  const uint32_t p = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  const size_t base = size_t(blockIdx.y) * frameBytes;
#else
  const size_t base = blockIdx.y * frameBytes;  // expect: cuda-kernel-overflow
#endif
  if (p < frameBytes) clip[base + p] = level;  // expect: cuda-kernel-overflow
}

int main() {
  const uint32_t frameBytes = 1920 * 1080, frames = 2400;
  const size_t bytes = size_t(frameBytes) * frames;
  uint8_t* clip = nullptr;
  if (cudaMalloc(&clip, bytes) != cudaSuccess) {
    fprintf(stderr, "need %zu bytes\n", bytes);
    return 2;
  }
  cudaMemset(clip, 0, bytes);
  blank<<<dim3((frameBytes + 511) / 512, frames), 512>>>(clip, frameBytes, 16);  // expect: cuda-kernel-overflow
  int bad = 0;
  for (uint32_t f = 0; f < frames; ++f) {
    uint8_t last = 0;
    cudaMemcpy(&last, clip + size_t(f + 1) * frameBytes - 1, 1, cudaMemcpyDeviceToHost);
    bad += last != 16;
  }
  cudaFree(clip);
  printf("%d frames not blanked\n", bad);
  return bad != 0;
}
