// Conjugates interleaved I/Q samples as double2, but passes the number of scalars as the number of pairs.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

__global__ void conjugate(double2* iq, size_t pairs) {
  const size_t k = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (k < pairs) {
    double2 v = iq[k];  // expect: cuda-kernel-overflow
    v.y = -v.y;
    iq[k] = v;  // expect: cuda-kernel-overflow
  }
}

static void conjugateInPlace(thrust::device_vector<double>& interleaved) {
#ifdef FIXED
  const size_t pairs = interleaved.size() / 2;
#else
  const size_t pairs = interleaved.size();  // expect: cuda-kernel-overflow
#endif
  auto* iq = reinterpret_cast<double2*>(thrust::raw_pointer_cast(interleaved.data()));
  conjugate<<<(pairs + 127) / 128, 128>>>(iq, pairs);  // expect: cuda-kernel-overflow
}

int main() {
  constexpr size_t kSamples = 480000;
  thrust::device_vector<double> capture(2 * kSamples, 0.5);
  conjugateInPlace(capture);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  thrust::host_vector<double> host = capture;
  size_t bad = 0;
  for (size_t i = 0; i < host.size(); ++i) bad += host[i] != (i % 2 ? -0.5 : 0.5);
  printf("%zu bad values\n", bad);
  return bad != 0;
}
