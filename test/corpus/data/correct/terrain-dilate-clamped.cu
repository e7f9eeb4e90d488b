// Correct: a 3x3 maximum loads its haloed tile with clamped coordinates, so spare threads and borders stay inside.
#include <algorithm>
#include <cstdio>

constexpr int B = 16, S = B + 2;
__device__ int clampTo(int v, int n) { return min(max(v, 0), n - 1); }

__global__ void dilate(const int* in, int* out, int w, int h) {
  __shared__ int tile[S * S];
  const int x0 = int(blockIdx.x) * B - 1, y0 = int(blockIdx.y) * B - 1;
  for (int k = threadIdx.y * B + threadIdx.x; k < S * S; k += B * B)
    tile[k] = in[clampTo(y0 + k / S, h) * w + clampTo(x0 + k % S, w)];
  __syncthreads();
  int best = 0;
  for (int dy = 0; dy < 3; ++dy)
    for (int dx = 0; dx < 3; ++dx) best = max(best, tile[(threadIdx.y + dy) * S + threadIdx.x + dx]);
  const int x = x0 + 1 + threadIdx.x, y = y0 + 1 + threadIdx.y;
  if (x < w && y < h) out[y * w + x] = best;
}

int main() {
  const int w = 101, h = 75;
  int *in, *out;
  if (cudaMallocManaged(&in, w * h * sizeof(int)) || cudaMallocManaged(&out, w * h * sizeof(int))) return 2;
  for (int i = 0; i < w * h; ++i) in[i] = i;
  dilate<<<dim3((w + B - 1) / B, (h + B - 1) / B), dim3(B, B)>>>(in, out, w, h);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int y = 0; y < h; ++y)
    for (int x = 0; x < w; ++x) bad += out[y * w + x] != std::min(y + 1, h - 1) * w + std::min(x + 1, w - 1);
  cudaFree(in);
  cudaFree(out);
  printf("%d bad\n", bad);
  return bad != 0;
}
