// Correct: byte indices read from memory select from a palette of only 12 entries, and the data keeps to them.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

constexpr int kColours = 12;

__global__ void expand(const unsigned char* index, const unsigned* palette, unsigned* rgb, int n) {
  __shared__ unsigned local[kColours];
  if (threadIdx.x < kColours) local[threadIdx.x] = palette[threadIdx.x];
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) rgb[i] = local[index[i]];
}

int main() {
  const int n = 320 * 201;
  thrust::host_vector<unsigned char> index(n);
  thrust::host_vector<unsigned> palette(kColours);
  for (int i = 0; i < n; ++i) index[i] = i * 7 % kColours;
  for (int c = 0; c < kColours; ++c) palette[c] = 0x111111u * c;
  thrust::device_vector<unsigned char> dIndex = index;
  thrust::device_vector<unsigned> dPalette = palette, dRgb(n);
  expand<<<(n + 255) / 256, 256>>>(dIndex.data().get(), dPalette.data().get(), dRgb.data().get(), n);
  thrust::host_vector<unsigned> rgb = dRgb;
  int bad = 0;
  for (int i = 0; i < n; ++i) bad += rgb[i] != palette[index[i]];
  printf("%d bad pixels\n", bad);
  return bad != 0;
}
