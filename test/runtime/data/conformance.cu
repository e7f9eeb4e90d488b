// Prints what each call returns. conformance.txt is what an H200 printed, with CUDA 13.0.

#include <cstdio>
#include <cstdlib>

__device__ int symbol[16];

__global__ void nothing() {}

#define SHOW(call) (std::printf("%s: %s\n", #call, cudaGetErrorName(call)), cudaGetLastError())
#define LAUNCH(...) (nothing<<<__VA_ARGS__>>>(), cudaPeekAtLastError())

int main() {
  const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
  const cudaMemcpyKind across = cudaMemcpyDeviceToDevice, within = cudaMemcpyHostToHost;
  char *device, *other, *pinned, *managed, *pitched, *empty, *pooled;
  char *heap = static_cast<char *>(std::calloc(8192, 1));
  size_t pitch = 0, size = 0;

  SHOW(cudaMalloc(&device, 1000));
  SHOW(cudaMalloc(&other, 1000));
  SHOW(cudaMallocHost(&pinned, 1000));
  SHOW(cudaMallocManaged(&managed, 1000));
  SHOW(cudaMallocPitch(&pitched, &pitch, 100, 3));
  SHOW(cudaMalloc(&empty, 0));
  std::printf("pitch %zu, empty is null: %d\n", pitch, empty == nullptr);
  SHOW(cudaMalloc(&empty, size_t{1} << 50));
  SHOW(cudaMalloc(static_cast<void **>(nullptr), 4));

  SHOW(cudaMemcpy(device, heap, 1000, up));
  SHOW(cudaMemcpy(device, heap, 1004, up));
  SHOW(cudaMemcpy(heap, device + 4, 1000, down));
  SHOW(cudaMemcpy(managed, heap, 1004, up));
  SHOW(cudaMemcpy(pinned + 4, device, 1000, down));
  SHOW(cudaMemcpy(heap, device, 4, up));
  SHOW(cudaMemcpy(device, heap, 4, down));
  SHOW(cudaMemcpy(device, heap, 4, across));
  SHOW(cudaMemcpy(device, heap, 4, within));
  SHOW(cudaMemcpy(device, other, 4, down));
  SHOW(cudaMemcpy(pinned, device, 4, up));
  SHOW(cudaMemcpy(heap, device, 4, cudaMemcpyDefault));
  SHOW(cudaMemcpy(device, nullptr, 4, up));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, up));
  SHOW(cudaMemcpy(device, heap, 4, static_cast<cudaMemcpyKind>(7)));

  SHOW(cudaMemcpy2D(pitched, pitch, heap, 0, 32, 1, up));
  SHOW(cudaMemcpy2D(pitched, pitch, heap, 8, 32, 1, up));
  SHOW(cudaMemcpy2D(pitched, pitch, heap, 0, 32, 2, up));
  SHOW(cudaMemcpy2D(pitched, 8, heap, 32, 32, 2, up));
  SHOW(cudaMemcpy2D(pitched, pitch, heap, 100, 100, 4, up));

  SHOW(cudaMemset(device, 0, 1004));
  SHOW(cudaMemset(heap, 0, 4));
  SHOW(cudaMemset(pinned, 0, 4));
  SHOW(cudaMemset(pitched, 0x101, 3 * pitch));
  SHOW(cudaMemset2D(pitched, 8, 0, 32, 2));
  SHOW(cudaMemset2D(pitched, pitch, 2, 2, 2));
  SHOW(cudaMemcpy2D(heap, 3, pitched, pitch, 3, 3, down));
  for (int i = 0; i < 9; ++i)
    std::printf("%d%c", heap[i], i == 8 ? '\n' : ' ');

  SHOW(cudaMemcpyToSymbol(symbol, heap, 60, 4));
  SHOW(cudaMemcpyToSymbol(symbol, heap, 64, 4));
  SHOW(cudaMemcpyToSymbol(symbol, heap, 4, 0, down));
  SHOW(cudaMemcpyToSymbol("symbol", heap, 4));
  SHOW(cudaMemcpyFromSymbol(heap + 16, symbol, 8));
  SHOW(cudaGetSymbolSize(&size, symbol));
  std::printf("%d %d of %zu\n", heap[16], heap[20], size);
  SHOW(cudaMemcpy(symbol, heap, 4, up));

  SHOW(LAUNCH(70000, 1024, 49152));
  SHOW(LAUNCH(0, 1));
  SHOW(LAUNCH(1, 1025));
  SHOW(LAUNCH(dim3(1, 65536), 1));
  SHOW(LAUNCH(1, 1, 49153));

  SHOW(cudaHostRegister(heap, 4096, 0));
  SHOW(cudaHostRegister(heap, 4096, 0));
  SHOW(cudaMemset(heap, 0, 4));
  for (char *pointer : {device, pinned, managed, heap, heap + 8000}) {
    cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, pointer);
    std::printf("memory type %d\n", attributes.type);
  }
  SHOW(cudaHostUnregister(heap));
  SHOW(cudaHostUnregister(heap));

  SHOW(cudaMallocAsync(&pooled, 64, 0));
  SHOW(cudaFreeAsync(pooled, 0));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(heap));
  SHOW(cudaFree(pinned));
  SHOW(cudaFree(device + 4));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(managed));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaMemcpy(device, heap, 4, up));
  SHOW(cudaSetDevice(99));
  SHOW(cudaDeviceReset());
  SHOW(cudaFree(other));
}
