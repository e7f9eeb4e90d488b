// A flock owns its buffer and caches its grid size; growing it reallocates the buffer but keeps the old grid.
#include <cstdio>
#include <vector>

__global__ void place(float3* birds, int count, float height) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) birds[i] = make_float3(float(i), height, 0.f);  // expect: cuda-launch-coverage
}

class Flock {
 public:
  explicit Flock(int count) : count_(count), blocks_((count + 127) / 128) { cudaMalloc(&birds_, count_ * sizeof(float3)); }
  Flock(const Flock&) = delete;
  ~Flock() { cudaFree(birds_); }
  void resize(int count) {
    cudaFree(birds_);
    count_ = count;
    cudaMalloc(&birds_, count_ * sizeof(float3));
    cudaMemset(birds_, 0, count_ * sizeof(float3));
#ifdef FIXED
    blocks_ = (count_ + 127) / 128;
#endif
  }
  void takeOff(float height) { place<<<blocks_, 128>>>(birds_, count_, height); }  // expect: cuda-launch-coverage
  std::vector<float3> download() const {
    std::vector<float3> host(count_);
    cudaMemcpy(host.data(), birds_, count_ * sizeof(float3), cudaMemcpyDeviceToHost);
    return host;
  }

 private:
  float3* birds_ = nullptr;
  int count_, blocks_;
};

int main() {
  Flock flock(1000);
  flock.resize(2500);
  flock.takeOff(30.f);  // expect: cuda-launch-coverage
  int grounded = 0;
  for (const float3& b : flock.download()) grounded += b.y != 30.f;
  printf("%d birds grounded\n", grounded);
  return grounded != 0;
}
