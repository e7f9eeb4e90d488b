// Restores named weights from a checkpoint map; destination and source are swapped in the restore.
#include <map>
#include <string>
#include <vector>
struct Param { float *live; std::vector<float> saved; };
static void restore(Param &p) {
  const size_t bytes = p.saved.size() * sizeof(float);
#ifdef FIXED
  cudaMemcpy(p.live, p.saved.data(), bytes, cudaMemcpyHostToDevice);
#else
  cudaMemcpy(p.saved.data(), p.live, bytes, cudaMemcpyHostToDevice); // expect: cuda-copy-direction
#endif
}
int main() {
  std::map<std::string, Param> model;
  for (const char *name : {"fc.weight", "fc.bias"}) {
    Param &p = model[name];
    p.saved.assign(16, 0.75f);
    cudaMalloc(&p.live, 16 * sizeof(float));
    cudaMemset(p.live, 0, 16 * sizeof(float));
  }
  for (auto &[name, p] : model) restore(p);
  int bad = 0;
  for (auto &[name, p] : model) {
    float v;
    cudaMemcpy(&v, p.live, sizeof v, cudaMemcpyDeviceToHost);
    bad += v != 0.75f;
    cudaFree(p.live);
  }
  return bad;
}
