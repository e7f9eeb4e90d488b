// Multiplies a matrix by a vector; the wrapper's default beta of one accumulates into a result that nothing wrote.
#include <cublas_v2.h>
#include <vector>
namespace la {
inline float *fresh(int n) { float *p; cudaMalloc(&p, n * sizeof(float)); return p; }
inline float *constant(int n, float v) {
  float *p = fresh(n);
  std::vector<float> h(n, v);
  cudaMemcpy(p, h.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  return p;
}
inline void gemv(cublasHandle_t h, int n, const float *a, const float *x, float *y, float alpha = 1, float beta = 1) {
  cublasSgemv(h, CUBLAS_OP_N, n, n, &alpha, a, n, x, 1, &beta, y, 1); // expect: cuda-uninitialized-read
}
}
int main() {
  cublasHandle_t h;
  cublasCreate(&h);
  float *a = la::constant(64, 2), *x = la::constant(8, 1), y0;
  float *y = la::fresh(8); // expect: cuda-uninitialized-read
#ifdef FIXED
  la::gemv(h, 8, a, x, y, 1, 0);
#else
  la::gemv(h, 8, a, x, y); // expect: cuda-uninitialized-read
#endif
  cudaMemcpy(&y0, y, sizeof y0, cudaMemcpyDeviceToHost);
  for (float *p : {a, x, y}) cudaFree(p);
  cublasDestroy(h);
  return y0 != 16;
}
