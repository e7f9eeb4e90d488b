// Appends a token to a key cache; the slot's byte offset is added to a float pointer.
#include <array>
#include <tuple>
namespace kv {
constexpr int kDim = 32, kSlots = 64;
inline std::tuple<size_t, size_t> locate(int slot) {
  const size_t row = kDim * sizeof(float);
  return {slot * row, row};
}
inline void append(float *cache, int slot, const std::array<float, kDim> &key) {
  const auto [offset, length] = locate(slot);
#ifdef FIXED
  cudaMemcpy(reinterpret_cast<char *>(cache) + offset, key.data(), length, cudaMemcpyHostToDevice);
#else
  cudaMemcpy(cache + offset, key.data(), length, cudaMemcpyHostToDevice); // expect: cuda-size-mismatch
#endif
}
}
int main() {
  float *cache, got = 0;
  cudaMalloc(&cache, kv::kDim * kv::kSlots * sizeof(float));
  cudaMemset(cache, 0, kv::kDim * kv::kSlots * sizeof(float));
  std::array<float, kv::kDim> key;
  key.fill(4.f);
  kv::append(cache, 3, key);
  cudaMemcpy(&got, cache + 3 * kv::kDim, sizeof got, cudaMemcpyDeviceToHost);
  cudaFree(cache);
  return got != 4.f;
}
