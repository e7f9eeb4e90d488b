// Right: the kernel receives a trivial view sliced from the owner, so neither the vector nor a destructor goes with it.
#include <string>
#include <vector>
struct View { float *p; int n; };
class Field : public View {
  std::string name_;
  std::vector<float> host_;
public:
  Field(std::string name, int count) : View{nullptr, count}, name_(std::move(name)), host_(count) { cudaMalloc(&p, n * sizeof(float)); }
  Field(const Field &) = delete;
  virtual ~Field() { cudaFree(p); }
  float operator[](int i) {
    cudaMemcpy(host_.data(), p, n * sizeof(float), cudaMemcpyDeviceToHost);
    return host_[i];
  }
};
template <class F> __global__ void forAll(View v, F f) { if (threadIdx.x < v.n) v.p[threadIdx.x] = f(threadIdx.x); }
int main() {
  Field t("temperature", 40);
  const float base = 273;
  forAll<<<1, 64>>>(t, [=] __device__(int i) { return base + i; });
  const float last = t[39];
  if (last != 312) return 1;
  return cudaGetLastError() != cudaSuccess;
}
