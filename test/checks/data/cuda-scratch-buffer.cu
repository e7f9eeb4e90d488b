#include <cub/device/device_reduce.cuh>
#include <npp.h>

static Npp8u *reserve(size_t bytes) {
  Npp8u *scratch;
  cudaMalloc(&scratch, bytes);
  return scratch;
}

void rightQuery(float *d, int n, float *sum, NppStreamContext c) {
  size_t bytes;
  nppsSumGetBufferSize_32f_Ctx(n, &bytes, c);
  nppsSum_32f_Ctx(d, n, sum, reserve(bytes), c);
}
void queryForLess(float *d, int n, float *sum, NppStreamContext c) {
  size_t bytes;
  nppsSumGetBufferSize_32f_Ctx(n, &bytes, c);
  nppsSum_32f_Ctx(d, 2 * n, sum, reserve(bytes), c); // expect
}
void queryForMore(float *d, int n, float *sum, NppStreamContext c) {
  size_t bytes;
  nppsSumGetBufferSize_32f_Ctx(2 * n, &bytes, c);
  nppsSum_32f_Ctx(d, n, sum, reserve(bytes), c);
}
void queryForAnotherType(double *d, int n, double *sum, NppStreamContext c) {
  size_t bytes;
  nppsSumGetBufferSize_32f_Ctx(n, &bytes, c);
  nppsSum_64f_Ctx(d, n, sum, reserve(bytes), c); // expect
}

void bothPhases(int *d, int *sum, int n) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, n);
  scratch = reserve(bytes);
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, n);
}
void asksTwice(int *d, int *sum, int n) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, n);
  cub::DeviceReduce::Sum(scratch, bytes, d, sum, n); // expect
}
