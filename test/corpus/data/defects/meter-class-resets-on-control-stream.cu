// reset() clears the counter on the control stream while add() may still run on the data stream.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__device__ void dawdle() { for (long long t = clock64(); clock64() - t < 40000000;) {} }
__global__ void bump(int *n, int by) { dawdle(); *n += by; }
class Meter {
  int *count_;
  cudaStream_t data_, control_;
public:
  Meter() {
    CK(cudaStreamCreate(&data_)); CK(cudaStreamCreate(&control_));
    CK(cudaMalloc(&count_, sizeof(int))); CK(cudaMemsetAsync(count_, 0, sizeof(int), data_));
  }
  ~Meter() { cudaFree(count_); cudaStreamDestroy(data_); cudaStreamDestroy(control_); }
  void add(int by) { bump<<<1, 1, 0, data_>>>(count_, by); } // expect: cuda-stream-race
  void reset() {
#ifdef FIXED
    CK(cudaStreamSynchronize(data_));
#endif
    CK(cudaMemsetAsync(count_, 0, sizeof(int), control_)); // expect: cuda-stream-race
    CK(cudaStreamSynchronize(control_));
  }
  int read() { int v = 0; CK(cudaMemcpy(&v, count_, sizeof v, cudaMemcpyDeviceToHost)); return v; }
};
int main() {
  Meter m;
  m.add(5); // expect: cuda-stream-race
  m.reset(); // expect: cuda-stream-race
  m.add(2);
  return m.read() != 2;
}
