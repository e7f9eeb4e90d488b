// Right: every resource registers its release with a stack of closures that runs on return and on throw.
#include <functional>
#include <stdexcept>
#include <vector>
struct Undo {
  std::vector<std::function<void()>> steps;
  ~Undo() { for (; !steps.empty(); steps.pop_back()) steps.back()(); }
};
static int *ints(Undo &u, int n) {
  int *p;
  if (cudaMalloc(&p, n * sizeof(int))) throw std::runtime_error("memory");
  u.steps.push_back([p] { cudaFree(p); });
  return p;
}
static int probe(int at) {
  Undo undo;
  int *v = ints(undo, 32), got;
  if (at >= 32) throw std::out_of_range("at");
  cudaMemset(v, 0xff, 32 * sizeof(int));
  cudaMemcpy(&got, v + at, sizeof got, cudaMemcpyDeviceToHost);
  return got;
}
int main() {
  try { probe(32); return 1; } catch (const std::out_of_range &) {}
  return probe(31) != -1;
}
