// Upper-cases a log in slices; the last slice is shorter than the others but is launched with the full length.
#include <algorithm>
#include <cstdio>
#include <string>

__global__ void upper(char* text, size_t len) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i >= len) return;
  const char c = text[i];  // expect: cuda-kernel-overflow
  text[i] = c >= 'a' && c <= 'z' ? c - 32 : c;  // expect: cuda-kernel-overflow
}

int main() {
  const size_t total = 3000000, slice = 1 << 18;
  std::string log(total, 'q');
  char* text = nullptr;
  if (cudaMalloc(&text, total) != cudaSuccess) return 2;
  cudaMemcpy(text, log.data(), total, cudaMemcpyHostToDevice);
  for (size_t done = 0; done < total; done += slice) {
#ifdef FIXED
    const size_t len = std::min(slice, total - done);
#else
    const size_t len = std::min(slice, total);  // expect: cuda-kernel-overflow
#endif
    upper<<<(len + 255) / 256, 256>>>(text + done, len);  // expect: cuda-kernel-overflow
  }
  const cudaError_t err = cudaMemcpy(&log[0], text, total, cudaMemcpyDeviceToHost);
  cudaFree(text);
  const size_t good = std::count(log.begin(), log.end(), 'Q');
  printf("%s, %zu of %zu\n", cudaGetErrorString(err), good, total);
  return err == cudaSuccess && good == total ? 0 : 1;
}
