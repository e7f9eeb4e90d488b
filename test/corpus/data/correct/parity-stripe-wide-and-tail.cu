// Correct: whole blocks of uint4 do the bulk of an XOR, and a byte kernel finishes what they leave.
#include <stdio.h>
#include <stdlib.h>

__global__ void xor_wide(uint4 *p, size_t quads, unsigned key) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= quads) return;
  uint4 v = p[i];
  v.x ^= key; v.y ^= key; v.z ^= key; v.w ^= key;
  p[i] = v;
}

__global__ void xor_bytes(unsigned char *p, size_t from, size_t to, unsigned char key) {
  for (size_t i = from + threadIdx.x; i < to; i += blockDim.x) p[i] ^= key;
}

int main(int argc, char **argv) {
  size_t len = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000003;
  if (len == 0 || len > 1u << 28) return 2;
  unsigned char *stripe;
  if (cudaMallocManaged(&stripe, len)) return 2;
  for (size_t i = 0; i < len; i++) stripe[i] = (unsigned char)i;
  size_t quads = len / 16, blocks = quads / 256, done = blocks * 256 * 16;
  if (blocks) xor_wide<<<blocks, 256>>>((uint4 *)stripe, quads, 0x3c3c3c3cu);
  if (done < len) xor_bytes<<<1, 128>>>(stripe, done, len, 0x3c);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  size_t bad = 0;
  for (size_t i = 0; i < len; i++) bad += stripe[i] != (unsigned char)(i ^ 0x3c);
  cudaFree(stripe);
  printf("%zu bad bytes\n", bad);
  return bad != 0;
}
