// Transfer policies carry the copy kind; the download method was pasted with the upload policy.
#include <array>
struct Up { static constexpr cudaMemcpyKind kind = cudaMemcpyHostToDevice; };
struct Down { static constexpr cudaMemcpyKind kind = cudaMemcpyDeviceToHost; };
template <class Way, class T> bool transfer(T *to, const T *from, size_t n) {
  return cudaMemcpy(to, from, n * sizeof(T), Way::kind) == cudaSuccess; // expect: cuda-copy-direction
}
template <class T, size_t N> struct Mirror {
  std::array<T, N> cpu{};
  T *gpu = nullptr;
  Mirror() { cudaMalloc(&gpu, N * sizeof(T)); }
  ~Mirror() { cudaFree(gpu); }
  bool push() { return transfer<Up>(gpu, cpu.data(), N); }
#ifdef FIXED
  bool pull() { return transfer<Down>(cpu.data(), gpu, N); }
#else
  bool pull() { return transfer<Up>(cpu.data(), gpu, N); } // expect: cuda-copy-direction
#endif
};
__global__ void bump(long *v) { v[threadIdx.x] += 2; }
int main() {
  Mirror<long, 20> m;
  m.push();
  bump<<<1, 20>>>(m.gpu);
  m.pull();
  return m.cpu[19] != 2;
}
