// Correct: each block folds twice its width, and the host repeats the pass between two buffers until one value is left.
#include <cstdio>
#include <cstdlib>
#include <utility>

__global__ void fold(const long long* in, long long* out, int n) {
  extern __shared__ long long part[];
  const int t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
  long long v = i < n ? in[i] : 0;
  if (i + blockDim.x < n) v += in[i + blockDim.x];
  part[t] = v;
  __syncthreads();
  for (int s = blockDim.x >> 1; s; s >>= 1) {
    if (t < s) part[t] += part[t + s];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = part[0];
}

int main(int argc, char** argv) {
  const int n = argc > 1 ? atoi(argv[1]) : 777777, threads = 128;
  if (n < 1 || n > 50000000) return 2;
  auto blocksFor = [=](int m) { return (m + 2 * threads - 1) / (2 * threads); };
  long long *a, *b;
  if (cudaMallocManaged(&a, n * sizeof *a) || cudaMallocManaged(&b, blocksFor(n) * sizeof *b)) return 2;
  for (int i = 0; i < n; ++i) a[i] = 5;
  for (int left = n; left > 1; left = blocksFor(left)) {
    fold<<<blocksFor(left), threads, threads * sizeof(long long)>>>(a, b, left);
    std::swap(a, b);
  }
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  const long long total = a[0];
  cudaFree(a);
  cudaFree(b);
  printf("%lld\n", total);
  return total == 5LL * n ? 0 : 1;
}
