#include <cuda_runtime.h>
#include <stdlib.h>

void fetch(const float *device) {
  float *host = (float *)malloc(64 * sizeof(float));
  cudaMemcpy(&host, device, 64 * sizeof(float), cudaMemcpyDeviceToHost);
  free(host);
}

int main() {
  float *data = nullptr;
  cudaMalloc((void **)&data, 64 * sizeof(float));
  const float first = data[0];
  fetch(data);
  cudaFree(data);
  return first > 0;
}
