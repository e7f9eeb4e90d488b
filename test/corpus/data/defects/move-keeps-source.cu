// A texture's move constructor leaves the source holding the memory, so moving it into an optional frees it twice.
#include <optional>
#include <utility>
class Texture {
  uchar4 *texels_ = nullptr;
public:
  explicit Texture(int n) {
    cudaMalloc(&texels_, n * sizeof(uchar4));
    cudaMemset(texels_, 0x40, n * sizeof(uchar4));
  }
#ifdef FIXED
  Texture(Texture &&o) noexcept : texels_(std::exchange(o.texels_, nullptr)) {}
#else
  Texture(Texture &&o) noexcept : texels_(std::move(o.texels_)) {} // expect: cuda-double-free
#endif
  ~Texture() { cudaFree(texels_); } // expect: cuda-double-free
  int red() const {
    uchar4 t{};
    cudaMemcpy(&t, texels_, sizeof t, cudaMemcpyDeviceToHost);
    return t.x;
  }
};
struct Material { std::optional<Texture> albedo; };
static int preview() {
  Texture loaded(256);
  Material m;
  m.albedo.emplace(std::move(loaded)); // expect: cuda-double-free
  return m.albedo->red();
} // expect: cuda-double-free
int main() {
  const int red = preview();
  return red != 0x40 || cudaGetLastError() != cudaSuccess;
}
