// Joining the thread does not wait for the kernel that it queued.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void quote(int *price) { dawdle(); *price = 99; }
int main() {
  int *price, got = 0;
  CK(cudaMalloc(&price, sizeof(int)));
  cudaStream_t worker, reader;
  CK(cudaStreamCreateWithFlags(&worker, cudaStreamNonBlocking));
  CK(cudaStreamCreateWithFlags(&reader, cudaStreamNonBlocking));
  std::thread t([&] {
    quote<<<1, 1, 0, worker>>>(price); // expect: cuda-stream-race
#ifdef FIXED
    CK(cudaStreamSynchronize(worker));
#endif
  });
  t.join();
  CK(cudaMemcpyAsync(&got, price, sizeof got, cudaMemcpyDeviceToHost, reader)); // expect: cuda-stream-race
  CK(cudaDeviceSynchronize());
  cudaStreamDestroy(worker); cudaStreamDestroy(reader); cudaFree(price);
  return got != 99;
}
