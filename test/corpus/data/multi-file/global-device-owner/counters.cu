#include "counters.h"
#include <cstdlib>
Counters gCounters; // expect: cuda-call-context
static __global__ void count(int *s) { ++*s; }
void Counters::open() {
  cudaMalloc(&slots_, sizeof(int));
  cudaMemset(slots_, 0, sizeof(int));
}
void Counters::close() {
  if (cudaFree(slots_) != cudaSuccess) std::_Exit(3); // expect: cuda-call-context
  slots_ = nullptr;
}
#ifdef FIXED
Counters::~Counters() {}
#else
Counters::~Counters() { close(); } // expect: cuda-call-context
#endif
int Counters::hit() {
  int n = 0;
  count<<<1, 1>>>(slots_);
  cudaMemcpy(&n, slots_, sizeof n, cudaMemcpyDeviceToHost);
  return n;
}
