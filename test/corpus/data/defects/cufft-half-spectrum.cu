// Takes a real FFT; the spectrum is allocated with N/2 bins although R2C writes N/2+1.
#include <cufft.h>
#include <cmath>
#include <vector>
template <int N> struct Analyser {
#ifdef FIXED
  static constexpr int bins = N / 2 + 1;
#else
  static constexpr int bins = N / 2; // expect: cuda-buffer-overflow
#endif
  cufftHandle plan;
  cufftReal *wave;
  cufftComplex *spectrum;
  Analyser() {
    cufftPlan1d(&plan, N, CUFFT_R2C, 1);
    cudaMalloc(&wave, N * sizeof(cufftReal));
    cudaMalloc(&spectrum, bins * sizeof(cufftComplex)); // expect: cuda-buffer-overflow
  }
  ~Analyser() { cufftDestroy(plan); cudaFree(wave); cudaFree(spectrum); }
  float dc(const std::vector<float> &x) {
    cudaMemcpy(wave, x.data(), N * sizeof(float), cudaMemcpyHostToDevice);
    cufftExecR2C(plan, wave, spectrum); // expect: cuda-buffer-overflow
    cufftComplex z;
    cudaMemcpy(&z, spectrum, sizeof z, cudaMemcpyDeviceToHost);
    return z.x;
  }
};
int main() {
  Analyser<512> a;
  return std::fabs(a.dc(std::vector<float>(512, 1.f)) - 512) > 0.01f;
}
