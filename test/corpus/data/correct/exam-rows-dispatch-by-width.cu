// Correct: the shared array's size is a template argument, and the host picks the instance that fits the row width.
#include <cstdio>
#include <cstdlib>

template <int Capacity>
__global__ void rankRow(const int* marks, int* rank, int width) {
  __shared__ int row[Capacity];
  const int t = threadIdx.x;
  row[t] = marks[blockIdx.x * width + t];
  __syncthreads();
  int better = 0;
  for (int k = 0; k < width; ++k) better += row[k] > row[t];
  rank[blockIdx.x * width + t] = better;
}

int main(int argc, char** argv) {
  const int classes = 30, width = argc > 1 ? atoi(argv[1]) : 90;
  if (width < 1 || width > 1024) return 2;
  int *marks, *rank;
  if (cudaMallocManaged(&marks, classes * width * sizeof(int))) return 2;
  if (cudaMallocManaged(&rank, classes * width * sizeof(int))) return 2;
  for (int i = 0; i < classes * width; ++i) marks[i] = i;
  int w = width;
  void* args[] = {&marks, &rank, &w};
  void (*kernel)(const int*, int*, int) = rankRow<1024>;
  if (width <= 32) kernel = rankRow<32>;
  else if (width <= 128) kernel = rankRow<128>;
  cudaLaunchKernel((const void*)kernel, dim3(classes), dim3(width), args, 0, nullptr);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int i = 0; i < classes * width; ++i) bad += rank[i] != width - 1 - i % width;
  cudaFree(marks);
  cudaFree(rank);
  printf("%d bad\n", bad);
  return bad != 0;
}
