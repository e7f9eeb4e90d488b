#include <memory>
#include <utility>

void twice(float *d) {
  cudaFree(d);
  cudaFree(d); // expect
}
void nulledBetween(float *d) {
  cudaFree(d);
  d = nullptr;
  cudaFree(d);
}
void onOppositePaths(float *d, bool early) {
  if (early)
    cudaFree(d);
  cudaDeviceSynchronize();
  if (!early)
    cudaFree(d);
}
void eachElement(float **d, int n) {
  for (int i = 0; i < n; ++i)
    cudaFree(d[i]);
}

struct Copied {
  float *data;
  Copied() { cudaMalloc(&data, 16); }
  ~Copied() { cudaFree(data); } // expect
};
void copies() {
  Copied first;
  Copied second = first;
}

struct Moved {
  float *data;
  Moved() { cudaMalloc(&data, 16); }
  Moved(Moved &&other) : data(std::exchange(other.data, nullptr)) {}
  ~Moved() { cudaFree(data); }
};
void moves() {
  Moved first;
  Moved second = std::move(first);
}

void event() {
  cudaEvent_t e;
  cudaEventCreate(&e);
  cudaEventDestroy(e);
  cudaEventDestroy(e); // expect
}

void pooledAfterReset() {
  float *d;
  cudaMallocAsync(&d, 16, 0);
  cudaDeviceReset();
  cudaFree(d);
}
void unpooledAfterReset() {
  float *d;
  cudaMalloc(&d, 16);
  cudaDeviceReset();
  cudaFree(d); // expect
}

void firstReleaseIsRefused(cudaEvent_t event) {
  cudaFree(event);
  cudaEventDestroy(event);
}
void destroysTwice(cudaEvent_t event) {
  cudaEventDestroy(event);
  cudaEventDestroy(event); // expect
}
