// Right: a variant says where the data lives, and the visitor dereferences only the host alternative.
#include <memory>
#include <variant>
#include <vector>
struct OnGpu { std::shared_ptr<void> block; const int *at; };
using Storage = std::variant<std::vector<int>, OnGpu>;
template <class... F> struct Overload : F... { using F::operator()...; };
template <class... F> Overload(F...) -> Overload<F...>;
static Storage offload(const std::vector<int> &v, size_t skip) {
  int *p;
  cudaMalloc(&p, v.size() * sizeof(int));
  cudaMemcpy(p, v.data(), v.size() * sizeof(int), cudaMemcpyHostToDevice);
  return OnGpu{std::shared_ptr<void>(p, cudaFree), p + skip};
}
static int front(const Storage &s) {
  return std::visit(Overload{
      [](const std::vector<int> &v) { return v[0]; },
      [](const OnGpu &g) { int x; cudaMemcpy(&x, g.at, sizeof x, cudaMemcpyDeviceToHost); return x; }}, s);
}
int main() {
  Storage s = std::vector<int>{7, 8, 9};
  const int before = front(s);
  s = offload(std::get<0>(s), 1);
  Storage copy = s;
  s = std::vector<int>{1};
  return before != 7 || front(copy) != 8 || front(s) != 1;
}
