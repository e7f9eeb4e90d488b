// Correct: the GPU prices about four fifths of the options while the CPU prices the others.
#include <cstdio>
#include <vector>

__host__ __device__ inline float payoff(float spot) { return spot > 100.f ? spot - 100.f : 0.f; }

__global__ void price(const float* spot, float* value, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) value[i] = payoff(spot[i]);
}

int main() {
  const int n = 60001, threads = 192;
  std::vector<float> spot(n), value(n, -1.f);
  for (int i = 0; i < n; ++i) spot[i] = float(i % 200);
  float *dSpot, *dValue;
  if (cudaMalloc(&dSpot, n * sizeof(float)) || cudaMalloc(&dValue, n * sizeof(float))) return 2;
  cudaMemcpy(dSpot, spot.data(), n * sizeof(float), cudaMemcpyHostToDevice);

  const int blocks = n * 4 / 5 / threads, onGpu = blocks * threads;
  price<<<blocks, threads>>>(dSpot, dValue, n);
  for (int i = onGpu; i < n; ++i) value[i] = payoff(spot[i]);
  cudaMemcpy(value.data(), dValue, onGpu * sizeof(float), cudaMemcpyDeviceToHost);

  cudaFree(dSpot);
  cudaFree(dValue);
  int bad = 0;
  for (int i = 0; i < n; ++i) bad += value[i] != payoff(spot[i]);
  printf("%d bad prices\n", bad);
  return bad != 0;
}
