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

#include <cub/device/device_radix_sort.cuh>

struct Key {
  int major, minor;
};
struct Parts {
  __host__ __device__ cuda::std::tuple<int &, int &> operator()(Key &key) const { return {key.major, key.minor}; }
};
void doubleBufferByParts(cub::DoubleBuffer<Key> &keys, int n) {
  size_t bytes;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, keys, n, Parts{}, 0, 64);
  cub::DeviceRadixSort::SortKeys(reserve(bytes), bytes, keys, n, Parts{}, 0, 64);
}
void doubleBufferByPartsOfMore(cub::DoubleBuffer<Key> &keys, int n) {
  size_t bytes;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, keys, n, Parts{}, 0, 64);
  cub::DeviceRadixSort::SortKeys(reserve(bytes), bytes, keys, 2 * n, Parts{}, 0, 64); // expect
}

void asksForTwoCalls(const int *in, int *out, void **scratch) {
  void *none = nullptr;
  size_t first = 0, second = 0;
  cub::DeviceReduce::Sum(none, first, in, out, 8);
  cub::DeviceReduce::Sum(none, second, in, out, 8);
  cudaMalloc(scratch, first > second ? first : second);
}

void largerOfTwoQueries(float *d, int n, float *result, NppStreamContext c) {
  size_t bytes, forMaximum;
  nppsSumGetBufferSize_32f_Ctx(n, &bytes, c);
  nppsMaxGetBufferSize_32f_Ctx(n, &forMaximum, c);
  if (forMaximum > bytes)
    bytes = forMaximum;
  nppsSum_32f_Ctx(d, n / 2, result, reserve(bytes), c);
}
