// Totals scores through a span returned in an optional; the range-for walks the device span on the host.
#include <array>
#include <optional>
template <class T> struct Span {
  T *first;
  size_t count;
  T *begin() const { return first; }
  T *end() const { return first + count; }
};
__global__ void award(int *s) { s[threadIdx.x] = 3; }
static std::optional<Span<int>> playRound(size_t players) {
  int *p;
  if (cudaMalloc(&p, players * sizeof *p)) return std::nullopt;
  award<<<1, players>>>(p);
  cudaDeviceSynchronize();
  return Span<int>{p, players};
}
int main() {
  auto round = playRound(12);
  if (!round) return 2;
  int total = 0;
#ifdef FIXED
  std::array<int, 12> seen;
  cudaMemcpy(seen.data(), round->first, sizeof seen, cudaMemcpyDeviceToHost);
  for (int s : seen) total += s;
#else
  for (int s : *round) total += s; // expect: cuda-host-deref
#endif
  cudaFree(round->first);
  return total != 36;
}
