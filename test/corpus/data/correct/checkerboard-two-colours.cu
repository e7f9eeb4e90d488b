// Correct: each launch has threads for half of the columns and paints one colour; the two launches cover the board.
#include <cstdio>
#include <initializer_list>

struct Board {
  int* cell;
  int w, h;
  __device__ bool inside(int x, int y) const { return x < w && y < h; }
  __device__ int& at(int x, int y) const { return cell[y * w + x]; }
};

__global__ void paint(Board b, int colour) {
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + ((y + colour) & 1);
  if (b.inside(x, y)) b.at(x, y) += colour + 1;
}

int main() {
  Board b{nullptr, 191, 90};
  if (cudaMallocManaged(&b.cell, b.w * b.h * sizeof(int))) return 2;
  for (int i = 0; i < b.w * b.h; ++i) b.cell[i] = 0;
  cudaLaunchConfig_t cfg{};
  cfg.blockDim = dim3(32, 4);
  cfg.gridDim = dim3(((b.w + 1) / 2 + 31) / 32, (b.h + 3) / 4);
  for (int colour : {0, 1})
    if (cudaLaunchKernelEx(&cfg, paint, b, colour) != cudaSuccess) return 1;
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int y = 0; y < b.h; ++y)
    for (int x = 0; x < b.w; ++x) bad += b.cell[y * b.w + x] != ((x + y) & 1) + 1;
  cudaFree(b.cell);
  printf("%d bad\n", bad);
  return bad != 0;
}
