// Correct: the strips' address ranges interleave, but they share no byte.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void brighten(unsigned char *p, size_t pitch) { p[blockIdx.x * pitch + threadIdx.x] += 1; }
int main() {
  constexpr int W = 128, H = 8, Strip = 32;
  unsigned char *image, host[H][W];
  size_t pitch;
  CK(cudaMallocPitch(&image, &pitch, W, H));
  cudaStream_t s[W / Strip];
  for (auto &q : s) CK(cudaStreamCreateWithFlags(&q, cudaStreamNonBlocking));
  for (int i = 0; i < W / Strip; ++i) {
    unsigned char *left = image + i * Strip;
    CK(cudaMemset2DAsync(left, pitch, i, Strip, H, s[i]));
    brighten<<<H, Strip, 0, s[i]>>>(left, pitch);
  }
  for (auto q : s) CK(cudaStreamSynchronize(q));
  CK(cudaMemcpy2D(host, W, image, pitch, W, H, cudaMemcpyDeviceToHost));
  int bad = 0;
  for (int x = 0; x < W; ++x) bad += host[H - 1][x] != x / Strip + 1;
  for (auto q : s) cudaStreamDestroy(q);
  cudaFree(image);
  return bad != 0;
}
