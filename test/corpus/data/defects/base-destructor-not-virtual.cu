// Effects are deleted through a base whose destructor is not virtual, so each bloom pass loses its device buffer.
#include <memory>
struct IEffect {
  virtual int Apply() = 0;
#ifdef FIXED
  virtual ~IEffect() = default;
#else
  ~IEffect() = default; // expect: cuda-leak
#endif
};
struct Bloom final : IEffect {
  unsigned char *Glow = nullptr;
  Bloom() { cudaMalloc(&Glow, 4096); } // expect: cuda-leak
  ~Bloom() { cudaFree(Glow); }
  int Apply() override {
    unsigned char px = 0;
    cudaMemset(Glow, 9, 4096);
    cudaMemcpy(&px, Glow, 1, cudaMemcpyDeviceToHost);
    return px;
  }
};
static int RenderFrame() {
  IEffect *fx = new Bloom;
  const int px = fx->Apply();
  delete fx; // expect: cuda-leak
  return px; // expect: cuda-leak
}
int main() {
  int sum = 0;
  for (int f = 0; f < 60; ++f) sum += RenderFrame();
  return sum != 540;
}
