// Correct: each thread drains its per-thread stream before it releases the lock.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void deposit(int *balance, int amount) { *balance += amount; }
int main() {
  int *balance, got = 0;
  CK(cudaMalloc(&balance, sizeof(int)));
  CK(cudaMemset(balance, 0, sizeof(int)));
  CK(cudaDeviceSynchronize());
  std::mutex lock;
  std::vector<std::thread> tellers;
  for (int i = 1; i <= 4; ++i)
    tellers.emplace_back([&, i] {
      std::lock_guard<std::mutex> hold(lock);
      deposit<<<1, 1, 0, cudaStreamPerThread>>>(balance, i);
      CK(cudaStreamSynchronize(cudaStreamPerThread));
    });
  for (auto &t : tellers) t.join();
  CK(cudaMemcpy(&got, balance, sizeof got, cudaMemcpyDeviceToHost));
  cudaFree(balance);
  return got != 10;
}
