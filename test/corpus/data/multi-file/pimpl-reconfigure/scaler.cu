#include "scaler.h"
struct Scaler::Impl {
  unsigned char *surface = nullptr;
  size_t bytes = 0;
};
Scaler::Scaler() : d(new Impl) {}
Scaler::~Scaler() { cudaFree(d->surface); }
void Scaler::configure(int width, int height) {
  const size_t need = size_t(width) * height;
  if (need == d->bytes) return;
#ifdef FIXED
  cudaFree(d->surface);
#endif
  cudaMalloc(&d->surface, need); // expect: cuda-leak
  d->bytes = need;
}
int Scaler::blank() {
  unsigned char px = 0;
  cudaMemset(d->surface, 16, d->bytes);
  cudaMemcpy(&px, d->surface, 1, cudaMemcpyDeviceToHost);
  return px;
}
