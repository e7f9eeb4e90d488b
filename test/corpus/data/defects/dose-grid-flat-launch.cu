// Adds a background dose to a 3D grid; the launch grid was never given a third dimension, so only the first four slices get it.
#include <cstdio>

#define NX 64
#define NY 48
#define NZ 40
#define CEIL_DIV(a, b) (((a) + (b) - 1) / (b))
#define AT(i, j, k) ((i) + NX * ((j) + NY * (k)))

__global__ void addBackground(float* dose, float gray) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int j = blockIdx.y * blockDim.y + threadIdx.y;
  int k = blockIdx.z * blockDim.z + threadIdx.z;
  if (i < NX && j < NY && k < NZ) dose[AT(i, j, k)] += gray;  // expect: cuda-launch-coverage
}

int main() {
  float* dose;
  if (cudaMallocManaged(&dose, NX * NY * NZ * sizeof(float))) return 2;
  for (int v = 0; v < NX * NY * NZ; v++) dose[v] = 1.0f;
  dim3 block(16, 4, 4), grid;
  grid.x = CEIL_DIV(NX, block.x);
  grid.y = CEIL_DIV(NY, block.y);
#ifdef FIXED
  grid.z = CEIL_DIV(NZ, block.z);
#endif
  addBackground<<<grid, block>>>(dose, 0.5f);  // expect: cuda-launch-coverage
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int v = 0; v < NX * NY * NZ; v++) bad += dose[v] != 1.5f;
  cudaFree(dose);
  printf("%d voxels missed\n", bad);
  return bad != 0;
}
