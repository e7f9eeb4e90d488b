// Generates uniform noise with cuRAND and writes it to a file; fwrite is handed the device buffer.
#include <curand.h>
#include <stdio.h>
#include <stdlib.h>
#define TRY(x) do { if ((x) != 0) goto out; } while (0)
static int save(FILE *f, const void *rec, size_t size, size_t n) {
  return fwrite(rec, size, n, f) != n; // expect: cuda-host-deref
}
int main(void) {
  enum { N = 2048 };
  int rc = 1;
  float *noise = NULL, *copy = (float *)malloc(N * sizeof(float));
  curandGenerator_t g = NULL;
  FILE *f = tmpfile();
  TRY(!f || !copy);
  TRY(cudaMalloc((void **)&noise, N * sizeof(float)));
  TRY(curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT));
  TRY(curandGenerateUniform(g, noise, N));
  TRY(cudaMemcpy(copy, noise, N * sizeof(float), cudaMemcpyDeviceToHost));
#ifdef FIXED
  TRY(save(f, copy, sizeof(float), N));
#else
  TRY(save(f, noise, sizeof(float), N)); // expect: cuda-host-deref
#endif
  rc = !(copy[0] > 0 && copy[0] <= 1 && ftell(f) == N * sizeof(float));
out:
  if (g) curandDestroyGenerator(g);
  if (f) fclose(f);
  cudaFree(noise);
  free(copy);
  return rc;
}
