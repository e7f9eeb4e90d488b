// A builder describes a 2D download; the host side is given the device image's pitch.
#include <vector>
class Blit {
  void *dst_ = nullptr; const void *src_ = nullptr;
  size_t dstPitch_ = 0, srcPitch_ = 0, rowBytes_ = 0, rows_ = 0;
public:
  Blit &from(const void *p, size_t pitch) { src_ = p; srcPitch_ = pitch; return *this; }
  Blit &to(void *p, size_t pitch) { dst_ = p; dstPitch_ = pitch; return *this; }
  Blit &extent(size_t rowBytes, size_t rows) { rowBytes_ = rowBytes; rows_ = rows; return *this; }
  cudaError_t run() const {
    return cudaMemcpy2D(dst_, dstPitch_, src_, srcPitch_, rowBytes_, rows_, cudaMemcpyDeviceToHost); // expect: cuda-pitch|cuda-buffer-overflow
  }
};
int main() {
  const size_t w = 75, h = 20;
  unsigned char *mask;
  size_t pitch;
  cudaMallocPitch(&mask, &pitch, w, h);
  cudaMemset2D(mask, pitch, 7, w, h);
  std::vector<unsigned char> out(w * h);
  Blit job;
  job.from(mask, pitch).extent(w, h);
#ifdef FIXED
  job.to(out.data(), w);
#else
  job.to(out.data(), pitch); // expect: cuda-pitch
#endif
  job.run(); // expect: cuda-pitch
  cudaFree(mask);
  return out != std::vector<unsigned char>(w * h, 7);
}
