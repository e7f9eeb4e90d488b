// Correct: an unguarded tiled product whose wrapper throws unless the order is a multiple of the tile.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thrust/count.h>
#include <thrust/device_vector.h>

#define ENFORCE(cond) do { if (!(cond)) throw std::invalid_argument(#cond); } while (0)
constexpr int T = 16;

__global__ void square(const float* a, float* c, int n) {
  __shared__ float left[T][T], right[T][T];
  const int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
  float acc = 0;
  for (int k0 = 0; k0 < n; k0 += T) {
    left[ty][tx] = a[row * n + k0 + tx];
    right[ty][tx] = a[(k0 + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < T; ++k) acc += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + col] = acc;
}

static void checkOrder(int n) {
  ENFORCE(n > 0 && n <= 4096);
  ENFORCE(n % T == 0);
}

int main(int argc, char** argv) try {
  const int n = argc > 1 ? std::atoi(argv[1]) : 208;
  checkOrder(n);
  thrust::device_vector<float> a(n * n, 1.f), c(n * n);
  square<<<dim3(n / T, n / T), dim3(T, T)>>>(a.data().get(), c.data().get(), n);
  return thrust::count(c.begin(), c.end(), float(n)) == n * n ? 0 : 1;
} catch (const std::exception& e) {
  fprintf(stderr, "%s\n", e.what());
  return 2;
}
