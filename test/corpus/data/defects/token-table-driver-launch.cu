// Numbers a token table through cuLaunchKernel, whose untyped argument array passes the batch limit as the row count (link with -lcuda).
#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
#include <vector>

__global__ void numberTokens(int* table, int rows, int width) {
  const int row = blockIdx.x;
  if (row >= rows) return;
  for (int c = threadIdx.x; c < width; c += blockDim.x) table[row * width + c] = row;  // expect: cuda-kernel-overflow
}

int main() {
  int rows = 64, width = 600;
  int* table = nullptr;
  if (cudaMalloc(&table, sizeof(int) * rows * width) != cudaSuccess) return 2;
  cudaMemset(table, 0xff, sizeof(int) * rows * width);
  cudaFunction_t fn;
  if (cudaGetFuncBySymbol(&fn, (const void*)numberTokens) != cudaSuccess) return 2;
  int batchLimit = 256;  // The grid is sized for the largest batch; spare blocks return at once.
#ifdef FIXED
  void* params[] = {&table, &rows, &width};
#else
  void* params[] = {&table, &batchLimit, &width};  // expect: cuda-kernel-overflow
#endif
  CUresult res = cuLaunchKernel((CUfunction)fn, batchLimit, 1, 1, 128, 1, 1, 0, nullptr, params, nullptr);  // expect: cuda-kernel-overflow
  std::vector<int> host(rows * width);
  cudaError_t err = cudaMemcpy(host.data(), table, sizeof(int) * rows * width, cudaMemcpyDeviceToHost);
  cudaFree(table);
  int bad = 0;
  for (int i = 0; i < rows * width; ++i) bad += host[i] != i / width;
  printf("launch %d, %d bad\n", int(res), bad);
  return res != CUDA_SUCCESS || err != cudaSuccess || bad;
}
