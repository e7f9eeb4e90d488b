// A lazily made cuBLAS handle is destroyed between phases, but its ready flag stays set and the dead handle is reused.
#include <cublas_v2.h>
class Blas {
  static inline cublasHandle_t handle_;
  static inline bool ready_ = false;
public:
  static cublasHandle_t get() {
    if (!ready_) ready_ = cublasCreate(&handle_) == CUBLAS_STATUS_SUCCESS;
    return handle_;
  }
  static void shutdown() {
    if (ready_) cublasDestroy(handle_); // expect: cuda-use-after-free
#ifdef FIXED
    ready_ = false;
#endif
  }
};
static float phase(const float *x) {
  float sum = 0;
  cublasSasum(Blas::get(), 4, x, 1, &sum); // expect: cuda-use-after-free
  Blas::shutdown();
  return sum;
}
int main() {
  float h[4] = {1, -2, 3, -4}, *x;
  cudaMalloc(&x, sizeof h);
  cudaMemcpy(x, h, sizeof h, cudaMemcpyHostToDevice);
  const float train = phase(x);
  const float test = phase(x); // expect: cuda-use-after-free
  cudaFree(x);
  return train != 10 || test != 10;
}
