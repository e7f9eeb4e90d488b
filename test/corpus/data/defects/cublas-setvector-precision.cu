// Takes a norm with cuBLAS; single-precision host samples are copied raw into the double vector.
#include <cublas_v2.h>
#include <cmath>
#include <vector>
namespace cfg {
using real = double;
#ifdef FIXED
using sample = double;
#else
using sample = float; // expect: cuda-type-mismatch
#endif
}
static cfg::real norm(cublasHandle_t h, const std::vector<cfg::sample> &x) {
  const int n = x.size();
  cfg::real *d, r = 0;
  cudaMalloc(&d, n * sizeof(cfg::real));
  cudaMemset(d, 0, n * sizeof(cfg::real));
  cublasSetVector(n, sizeof(cfg::sample), x.data(), 1, d, 1); // expect: cuda-type-mismatch|cuda-size-mismatch
  cublasDnrm2(h, n, d, 1, &r); // expect: cuda-type-mismatch
  cudaFree(d);
  return r;
}
int main() {
  cublasHandle_t h;
  if (cublasCreate(&h)) return 2;
  const double r = norm(h, std::vector<cfg::sample>(100, 3));
  cublasDestroy(h);
  return std::fabs(r - 30) > 1e-9;
}
