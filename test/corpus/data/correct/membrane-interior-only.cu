// Correct: the grid covers only the interior of a membrane, because the rim is held fixed.
#include <cstdio>

__global__ void relax(const float* u, float* v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  const int j = blockIdx.y * blockDim.y + threadIdx.y + 1;
  if (i >= n || j >= n) return;
  const int at = j * n + i;
  v[at] = 0.25f * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n]);
}

int main() {
  const int interior = 128, n = interior + 2;
  float *u, *v;
  if (cudaMallocManaged(&u, n * n * sizeof(float))) return 2;
  if (cudaMallocManaged(&v, n * n * sizeof(float))) return 2;
  for (int k = 0; k < n * n; ++k) {
    u[k] = 4.f;
    v[k] = 0.f;
  }
  relax<<<dim3(interior / 16, interior / 16), dim3(16, 16)>>>(u, v, n);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int j = 0; j < n; ++j)
    for (int i = 0; i < n; ++i) {
      const bool rim = i == 0 || j == 0 || i == n - 1 || j == n - 1;
      bad += v[j * n + i] != (rim ? 0.f : 4.f);
    }
  cudaFree(u);
  cudaFree(v);
  printf("%d bad\n", bad);
  return bad != 0;
}
