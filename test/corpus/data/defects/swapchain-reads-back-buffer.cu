// Draws one frame into a two-image swap chain; the screenshot is taken before the flip, from the image nothing drew.
#include <array>
__global__ void Clear(unsigned *px, unsigned rgba) { px[threadIdx.x] = rgba; }
struct SwapChain {
  static constexpr int Pixels = 256;
  std::array<unsigned *, 2> Images{};
  int Front = 0;
  SwapChain() { for (auto &i : Images) cudaMalloc(&i, Pixels * sizeof(unsigned)); } // expect: cuda-uninitialized-read
  ~SwapChain() { for (auto i : Images) cudaFree(i); }
  void Draw(unsigned rgba) { Clear<<<1, Pixels>>>(Images[Front ^ 1], rgba); }
  void Present() { Front ^= 1; }
  std::array<unsigned, Pixels> Screenshot() const {
    std::array<unsigned, Pixels> shot;
    cudaMemcpy(shot.data(), Images[Front], sizeof shot, cudaMemcpyDeviceToHost); // expect: cuda-uninitialized-read
    return shot;
  }
};
int main() {
  SwapChain chain;
  chain.Draw(0xff8040ffu);
#ifdef FIXED
  chain.Present();
#endif
  const auto shot = chain.Screenshot(); // expect: cuda-uninitialized-read
  return shot[17] != 0xff8040ffu;
}
