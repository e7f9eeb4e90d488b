// Correct: the output is far smaller than the grid, as its size is counted first and slots are handed out atomically.
#include <cstdio>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

struct IsAlarm {
  __host__ __device__ bool operator()(int code) const { return code % 100 == 0; }
};

template <class Pred>
__global__ void compact(const int* in, int n, int* out, int* cursor, Pred keep) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && keep(in[i])) out[atomicAdd(cursor, 1)] = in[i];
}

int main() {
  const int n = 20000;
  thrust::device_vector<int> events(n), cursor(1, 0);
  thrust::sequence(events.begin(), events.end());
  const auto hits = thrust::count_if(events.begin(), events.end(), IsAlarm{});
  thrust::device_vector<int> alarms(hits);
  compact<<<(n + 255) / 256, 256>>>(events.data().get(), n, alarms.data().get(), cursor.data().get(), IsAlarm{});
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  const int stored = cursor[0];
  const int sum = thrust::reduce(alarms.begin(), alarms.end());
  printf("%d alarms, sum %d\n", stored, sum);
  return stored == 200 && sum == 100 * 199 * 200 / 2 ? 0 : 1;
}
