// Builds a ramp on the device; only the raw pointer of the temporary owner is kept, so it is freed before use.
#include <memory>
#include <numeric>
#include <vector>
struct GpuFree { void operator()(int *p) const { cudaFree(p); } };
class RampBuilder {
  int first_ = 0, count_ = 1;
public:
  RampBuilder &startingAt(int v) { first_ = v; return *this; }
  RampBuilder &length(int n) { count_ = n; return *this; }
  std::unique_ptr<int, GpuFree> build() const {
    std::vector<int> v(count_);
    std::iota(v.begin(), v.end(), first_);
    int *p;
    cudaMalloc(&p, count_ * sizeof(int));
    cudaMemcpy(p, v.data(), count_ * sizeof(int), cudaMemcpyHostToDevice);
    return std::unique_ptr<int, GpuFree>(p);
  }
};
int main() {
#ifdef FIXED
  auto owner = RampBuilder().startingAt(10).length(30).build();
  int *ramp = owner.get();
#else
  int *ramp = RampBuilder().startingAt(10).length(30).build().get(); // expect: cuda-use-after-free
#endif
  int v = 0;
  cudaMemcpy(&v, ramp + 4, sizeof v, cudaMemcpyDeviceToHost); // expect: cuda-use-after-free
  return v != 14;
}
