// Turns odometer readings into leg lengths through cudaLaunchKernelEx; the last thread reads the reading after the last one.
#include <cstdio>
#include <cstdlib>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

__global__ void legs(const int* odometer, int* leg, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) leg[i] = odometer[i + 1] - odometer[i];  // expect: cuda-kernel-overflow
}

int main(int argc, char** argv) {
  const int stops = argc > 1 ? std::atoi(argv[1]) : 7000;
  if (stops < 2 || stops > 1000000) return 2;
  thrust::device_vector<int> odometer(stops), leg(stops, 0);
  thrust::sequence(odometer.begin(), odometer.end(), 1000, 5);
#ifdef FIXED
  const int count = stops - 1;
#else
  const int count = stops;  // expect: cuda-kernel-overflow
#endif
  cudaLaunchConfig_t cfg = {};
  cfg.blockDim = dim3(256);
  cfg.gridDim = dim3((count + 255) / 256);
  const int* in = odometer.data().get();
  if (cudaLaunchKernelEx(&cfg, legs, in, leg.data().get(), count) != cudaSuccess) return 1;  // expect: cuda-kernel-overflow
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  const int driven = thrust::reduce(leg.begin(), leg.end());
  printf("%d km\n", driven);
  return driven == 5 * (stops - 1) ? 0 : 1;
}
