// Right: a state machine allocates each side on first use and copies only from the side that is current.
#include <cstdlib>
class Blob {
  enum { Empty, AtHost, AtDevice, Both } head_ = Empty;
  void *cpu_ = nullptr, *gpu_ = nullptr;
  size_t n_;
public:
  explicit Blob(size_t n) : n_(n) {}
  ~Blob() { std::free(cpu_); if (gpu_) cudaFree(gpu_); }
  const void *cpu() {
    if (!cpu_) cpu_ = std::calloc(1, n_);
    if (head_ == AtDevice) { cudaMemcpy(cpu_, gpu_, n_, cudaMemcpyDeviceToHost); head_ = Both; }
    if (head_ == Empty) head_ = AtHost;
    return cpu_;
  }
  void *editGpu() {
    switch (head_) {
    case Empty: cudaMalloc(&gpu_, n_); cudaMemset(gpu_, 0, n_); break;
    case AtHost: if (!gpu_) cudaMalloc(&gpu_, n_); cudaMemcpy(gpu_, cpu_, n_, cudaMemcpyHostToDevice); break;
    default: break;
    }
    head_ = AtDevice;
    return gpu_;
  }
  void *editCpu() { cpu(); head_ = AtHost; return cpu_; }
};
__global__ void add(float *a, const float *b) { a[threadIdx.x] += b[threadIdx.x]; }
int main() {
  Blob a(8 * sizeof(float)), b(8 * sizeof(float));
  static_cast<float *>(b.editCpu())[2] = 6;
  add<<<1, 8>>>((float *)a.editGpu(), (float *)b.editGpu());
  return static_cast<const float *>(a.cpu())[2] != 6;
}
