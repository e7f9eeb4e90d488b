// Correct: the top rows of a picture are shaded first for a preview, and a later launch shades the rest.
#include <cstdio>
#include <vector>

__global__ void shade(int* picture, int width, int height, int firstRow) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = firstRow + blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) picture[y * width + x] = x ^ y;
}

int main() {
  const int width = 640, height = 427, previewRows = 64;
  int* picture;
  if (cudaMalloc(&picture, width * height * sizeof(int)) != cudaSuccess) return 2;
  std::vector<int> host(width * height);
  const dim3 block(32, 8);

  shade<<<dim3(width / 32, previewRows / 8), block>>>(picture, width, height, 0);
  cudaMemcpy(host.data(), picture, previewRows * width * sizeof(int), cudaMemcpyDeviceToHost);
  printf("preview pixel %d\n", host[width + 5]);

  shade<<<dim3(width / 32, (height - previewRows + 7) / 8), block>>>(picture, width, height, previewRows);
  cudaMemcpy(host.data(), picture, host.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(picture);
  int bad = 0;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) bad += host[y * width + x] != (x ^ y);
  printf("%d bad pixels\n", bad);
  return bad != 0;
}
