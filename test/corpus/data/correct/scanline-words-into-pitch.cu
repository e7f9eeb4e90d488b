// Correct: rows of 1001 bytes are filled by whole words, and the last word of each row lands in the checked pitch padding.
#include <cstdio>
#include <vector>

__global__ void fillWords(unsigned char* image, size_t pitch, int words, unsigned pattern) {
  const int w = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned* row = reinterpret_cast<unsigned*>(image + blockIdx.y * pitch);
  if (w < words) row[w] = pattern;
}

int main() {
  const int width = 1001, height = 77;
  const int words = (width + 3) / 4;
  unsigned char* image;
  size_t pitch;
  if (cudaMallocPitch(&image, &pitch, width, height) != cudaSuccess) return 2;
  if (pitch % 4 != 0 || pitch < size_t(words) * 4) {
    fprintf(stderr, "unexpected pitch %zu\n", pitch);
    cudaFree(image);
    return 2;
  }
  fillWords<<<dim3((words + 63) / 64, height), 64>>>(image, pitch, words, 0x80808080u);

  std::vector<unsigned char> host(width * height);
  cudaMemcpy2D(host.data(), width, image, pitch, width, height, cudaMemcpyDeviceToHost);
  cudaFree(image);
  int bad = 0;
  for (unsigned char p : host) bad += p != 0x80;
  printf("%d bad\n", bad);
  return bad != 0;
}
