// Right: plans are cached by length in a map and destroyed together; batches match the allocations.
#include <cufft.h>
#include <cmath>
#include <unordered_map>
#include <vector>
static std::unordered_map<int, cufftHandle> plans;
static cufftHandle planFor(int n) {
  auto [it, added] = plans.try_emplace(n);
  if (added) {
    cufftHandle p;
    cufftPlan1d(&p, n, CUFFT_C2C, 256 / n);
    it->second = p;
  }
  return it->second;
}
int main() {
  cufftComplex *d, dc;
  cudaMalloc(&d, 256 * sizeof *d);
  const std::vector<cufftComplex> ones(256, {1, 0});
  int bad = 0;
  for (int n : {64, 256, 64}) {
    cudaMemcpy(d, ones.data(), 256 * sizeof *d, cudaMemcpyHostToDevice);
    cufftExecC2C(planFor(n), d, d, CUFFT_FORWARD);
    cudaMemcpy(&dc, d, sizeof dc, cudaMemcpyDeviceToHost);
    bad += std::fabs(dc.x - n) > 0.01f;
  }
  for (auto &entry : plans) cufftDestroy(entry.second);
  cudaFree(d);
  return bad;
}
