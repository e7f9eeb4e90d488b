// Drops the oldest samples of a device window with a device-to-device copy whose ranges overlap.
#include <numeric>
#include <vector>
template <int Length, int Hop> struct Window {
  float *now, *spare;
  Window() { cudaMalloc(&now, Length * sizeof(float)); cudaMalloc(&spare, Length * sizeof(float)); }
  ~Window() { cudaFree(now); cudaFree(spare); }
  void advance(const float *fresh) {
    constexpr int keep = Length - Hop;
#ifdef FIXED
    cudaMemcpy(spare, now + Hop, keep * sizeof(float), cudaMemcpyDeviceToDevice);
    std::swap(now, spare);
#else
    cudaMemcpy(now, now + Hop, keep * sizeof(float), cudaMemcpyDeviceToDevice); // expect: cuda-aliased-buffers
#endif
    cudaMemcpy(now + keep, fresh, Hop * sizeof(float), cudaMemcpyHostToDevice);
  }
};
int main() {
  std::vector<float> signal(65536 + 256), seen(65536);
  std::iota(signal.begin(), signal.end(), 0.f);
  Window<65536, 256> w;
  cudaMemcpy(w.now, signal.data(), 65536 * sizeof(float), cudaMemcpyHostToDevice);
  w.advance(&signal[65536]);
  cudaMemcpy(seen.data(), w.now, 65536 * sizeof(float), cudaMemcpyDeviceToHost);
  return !std::equal(seen.begin(), seen.end(), signal.begin() + 256);
}
