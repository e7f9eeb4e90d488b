// Right: the product uses the last block of a matrix with a padded leading dimension, and beta 0 never reads the fresh result.
#include <cublas_v2.h>
#include <vector>
#define AT(a, i, j, ld) ((a) + (i) + (size_t)(j) * (ld))
int main() {
  const int n = 20, ldda = (n + 31) / 32 * 32, nb = 4;
  std::vector<double> a(n * n, 1.0), c(nb * nb);
  double *da, *dc, *scalars;
  const double coeff[2] = {1, 0};
  cublasHandle_t h;
  cublasCreate(&h);
  cudaMalloc(&da, (ldda * (n - 1) + n) * sizeof(double));
  cudaMalloc(&dc, nb * nb * sizeof(double));
  cudaMalloc(&scalars, sizeof coeff);
  cudaMemcpy(scalars, coeff, sizeof coeff, cudaMemcpyHostToDevice);
  cublasSetMatrix(n, n, sizeof(double), a.data(), n, da, ldda);
  const double *corner = AT(da, n - nb, n - nb, ldda);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasDgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, nb, nb, nb, scalars, corner, ldda, corner, ldda, scalars + 1, dc, nb);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
  cublasGetMatrix(nb, nb, sizeof(double), dc, nb, c.data(), nb);
  cublasDestroy(h);
  cudaFree(da); cudaFree(dc); cudaFree(scalars);
  return c[15] != nb;
}
