// Correct: the kernel has no guard, and the owning class rounds its capacity up to whole blocks.
#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T, size_t Granule>
class PaddedArray {
 public:
  explicit PaddedArray(size_t n) : size_(n), capacity_((n + Granule - 1) & ~(Granule - 1)) {
    if (cudaMalloc(&data_, capacity_ * sizeof(T)) != cudaSuccess) std::exit(2);
    cudaMemset(data_, 0, capacity_ * sizeof(T));
  }
  PaddedArray(const PaddedArray&) = delete;
  ~PaddedArray() { cudaFree(data_); }
  T* data() { return data_; }
  size_t size() const { return size_; }

 private:
  T* data_ = nullptr;
  size_t size_, capacity_;
};

__global__ void raiseSetpoint(float* t, float by) { t[blockIdx.x * blockDim.x + threadIdx.x] += by; }

int main(int argc, char** argv) {
  const int rooms = argc > 1 ? std::atoi(argv[1]) : 1234;
  if (rooms < 1 || rooms > 1000000) return 2;
  PaddedArray<float, 256> setpoint(rooms);
  raiseSetpoint<<<(setpoint.size() + 127) / 128, 128>>>(setpoint.data(), 19.5f);
  std::vector<float> host(rooms);
  cudaMemcpy(host.data(), setpoint.data(), rooms * sizeof(float), cudaMemcpyDeviceToHost);
  int bad = 0;
  for (float t : host) bad += t != 19.5f;
  printf("%d bad\n", bad);
  return bad != 0;
}
