// A throwing allocation helper takes the pointer by value, so the caller's member stays null.
#include <cstdio>
#include <stdexcept>
namespace gpu {
inline void require(cudaError_t e) { if (e) throw std::runtime_error(cudaGetErrorString(e)); }
#ifdef FIXED
template <class T> void reserve(T *&p, size_t n) {
#else
template <class T> void reserve(T *p, size_t n) { // expect: cuda-alloc-argument
#endif
  require(cudaMalloc(&p, n * sizeof(T))); // expect: cuda-alloc-argument
}
}
struct Tally {
  unsigned *votes = nullptr;
  ~Tally() { cudaFree(votes); }
};
int main() try {
  Tally t;
  unsigned first = 1;
  gpu::reserve(t.votes, 50); // expect: cuda-alloc-argument
  gpu::require(cudaMemset(t.votes, 0, 50 * sizeof(unsigned))); // expect: cuda-alloc-argument|cuda-unallocated
  gpu::require(cudaMemcpy(&first, t.votes, sizeof first, cudaMemcpyDeviceToHost)); // expect: cuda-unallocated
  return first;
} catch (const std::exception &e) {
  std::puts(e.what());
  return 1;
}
