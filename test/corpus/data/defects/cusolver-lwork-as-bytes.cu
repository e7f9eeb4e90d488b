// LU-factors a matrix; cuSOLVER's workspace count is in doubles but is allocated as bytes.
#include <cusolverDn.h>
#include <vector>
struct Bytes {
  void *p = nullptr;
  explicit Bytes(size_t n) { cudaMalloc(&p, n); }
  Bytes(const Bytes &) = delete;
  ~Bytes() { cudaFree(p); }
  template <class T> T *as() const { return static_cast<T *>(p); }
};
int main() {
  const int n = 200;
  std::vector<double> a(n * n, 1.0);
  for (int i = 0; i < n; ++i) a[i * n + i] = n;
  Bytes mat(a.size() * sizeof(double)), piv(n * sizeof(int)), info(sizeof(int));
  cudaMemcpy(mat.p, a.data(), a.size() * sizeof(double), cudaMemcpyHostToDevice);
  cusolverDnHandle_t h;
  cusolverDnCreate(&h);
  int lwork = 0, status = -1;
  cusolverDnDgetrf_bufferSize(h, n, n, mat.as<double>(), n, &lwork);
#ifdef FIXED
  Bytes work(lwork * sizeof(double));
#else
  Bytes work(lwork); // expect: cuda-scratch-buffer|cuda-size-mismatch
#endif
  cusolverDnDgetrf(h, n, n, mat.as<double>(), n, work.as<double>(), piv.as<int>(), info.as<int>()); // expect: cuda-scratch-buffer|cuda-size-mismatch|cuda-buffer-overflow
  cudaMemcpy(&status, info.p, sizeof status, cudaMemcpyDeviceToHost);
  cusolverDnDestroy(h);
  return status != 0;
}
