// Makes a pitched RGBA poster opaque; the grid is built as (rows, columns) while the kernel takes columns from x.
#include <cstdio>
#include <vector>

__global__ void opaque(uchar4* image, size_t pitch, int2 size) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col >= size.x || row >= size.y) return;  // expect: cuda-launch-coverage
  uchar4* line = (uchar4*)((char*)image + row * pitch);
  line[col].w = 255;  // expect: cuda-launch-coverage
}

int main() {
  const int cols = 900, rows = 500;
  uchar4* image;
  size_t pitch;
  if (cudaMallocPitch(&image, &pitch, cols * sizeof(uchar4), rows) != cudaSuccess) return 2;
  cudaMemset2D(image, pitch, 0, cols * sizeof(uchar4), rows);
  auto tiles = [](int n) { return unsigned(n + 15) / 16; };
#ifdef FIXED
  const dim3 grid(tiles(cols), tiles(rows));
#else
  const dim3 grid(tiles(rows), tiles(cols));  // expect: cuda-launch-coverage
#endif
  opaque<<<grid, dim3(16, 16)>>>(image, pitch, make_int2(cols, rows));  // expect: cuda-launch-coverage
  std::vector<uchar4> host(cols * rows);
  cudaMemcpy2D(host.data(), cols * sizeof(uchar4), image, pitch, cols * sizeof(uchar4), rows, cudaMemcpyDeviceToHost);
  cudaFree(image);
  int bad = 0;
  for (const uchar4& p : host) bad += p.w != 255;
  printf("%d transparent pixels\n", bad);
  return bad != 0;
}
