// Transposes a ratings matrix through a tile; the block was retuned to 32x32 while the template keeps its default tile of 16.
#include <cstdio>

template <typename T, int Tile = 16>
__global__ void transpose(const T* in, T* out, int rows, int cols) {
  __shared__ T tile[Tile][Tile + 1];  // expect: cuda-kernel-overflow
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  int r = blockIdx.y * blockDim.y + threadIdx.y;
  if (r < rows && c < cols) tile[threadIdx.y][threadIdx.x] = in[r * cols + c];  // expect: cuda-kernel-overflow
  __syncthreads();
  r = blockIdx.y * blockDim.y + threadIdx.x;
  c = blockIdx.x * blockDim.x + threadIdx.y;
  if (r < rows && c < cols) out[c * rows + r] = tile[threadIdx.x][threadIdx.y];  // expect: cuda-kernel-overflow
}

int main() {
  constexpr int users = 300, films = 170, side = 32;
  int *byUser, *byFilm;
  if (cudaMallocManaged(&byUser, sizeof(int) * users * films)) return 2;
  if (cudaMallocManaged(&byFilm, sizeof(int) * users * films)) return 2;
  for (int i = 0; i < users * films; ++i) byUser[i] = i;
  const dim3 block{side, side}, grid{(films + side - 1) / side, (users + side - 1) / side};
#ifdef FIXED
  transpose<int, side><<<grid, block>>>(byUser, byFilm, users, films);
#else
  transpose<int><<<grid, block>>>(byUser, byFilm, users, films);  // expect: cuda-kernel-overflow
#endif
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int u = 0; u < users; ++u)
    for (int f = 0; f < films; ++f) bad += byFilm[f * users + u] != u * films + f;
  cudaFree(byUser);
  cudaFree(byFilm);
  printf("%d misplaced\n", bad);
  return bad != 0;
}
