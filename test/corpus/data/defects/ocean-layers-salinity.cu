// Initialises a pitched 3D salinity field; the slice pitch is computed from the width instead of the height.
#include <cstdio>
#include <vector>

__global__ void initLayers(cudaPitchedPtr field, int width, int height, int layers) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
#ifdef FIXED
  const size_t slicePitch = field.pitch * height;
#else
  const size_t slicePitch = field.pitch * width;  // expect: cuda-kernel-overflow
#endif
  for (int z = 0; z < layers; ++z) {
    char* slice = static_cast<char*>(field.ptr) + z * slicePitch;  // expect: cuda-kernel-overflow
    float* row = reinterpret_cast<float*>(slice + y * field.pitch);  // expect: cuda-kernel-overflow
    row[x] = 30.0f + z;  // expect: cuda-kernel-overflow
  }
}

int main() {
  const int width = 360, height = 180, layers = 12;
  cudaPitchedPtr field;
  if (cudaMalloc3D(&field, make_cudaExtent(width * sizeof(float), height, layers)) != cudaSuccess) return 2;
  const dim3 block(32, 4), grid((width + 31) / 32, (height + 3) / 4);
  initLayers<<<grid, block>>>(field, width, height, layers);  // expect: cuda-kernel-overflow
  std::vector<float> host(width * height * layers);
  cudaError_t err = cudaMemcpy2D(host.data(), width * sizeof(float), field.ptr, field.pitch,
                                 width * sizeof(float), height * layers, cudaMemcpyDeviceToHost);
  cudaFree(field.ptr);
  int bad = 0;
  for (int i = 0; i < width * height * layers; ++i) bad += host[i] != 30.0f + i / (width * height);
  printf("%s, %d bad cells\n", cudaGetErrorString(err), bad);
  return err != cudaSuccess || bad;
}
