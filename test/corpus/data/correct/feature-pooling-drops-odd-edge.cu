// Correct: 2x2 pooling rounds its output size down, so the odd last row and column of the input are unread by design.
#include <cstdio>

struct Shape { int c, h, w; int count() const { return c * h * w; } };

__global__ void pool(const int* in, int* out, Shape s) {
  const int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int y = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
  if (x + 1 >= s.w || y + 1 >= s.h) return;
  const int* p = in + (blockIdx.z * s.h + y) * s.w + x;
  out[(blockIdx.z * (s.h / 2) + y / 2) * (s.w / 2) + x / 2] = max(max(p[0], p[1]), max(p[s.w], p[s.w + 1]));
}

int main() {
  const Shape big{6, 65, 97}, small{big.c, big.h / 2, big.w / 2};
  int *in, *out;
  if (cudaMallocManaged(&in, big.count() * sizeof(int))) return 2;
  if (cudaMallocManaged(&out, small.count() * sizeof(int))) return 2;
  for (int i = 0; i < big.count(); ++i) in[i] = i;
  pool<<<dim3((small.w + 15) / 16, (small.h + 15) / 16, small.c), dim3(16, 16)>>>(in, out, big);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (int c = 0; c < small.c; ++c)
    for (int y = 0; y < small.h; ++y)
      for (int x = 0; x < small.w; ++x)
        bad += out[(c * small.h + y) * small.w + x] != (c * big.h + 2 * y + 1) * big.w + 2 * x + 1;
  cudaFree(in);
  cudaFree(out);
  printf("%d bad\n", bad);
  return bad != 0;
}
