// A CRTP base uploads a column of doubles, but sizes the copy by the column's index type.
#include <vector>
template <class D> struct Uploadable {
  void upload() {
    D &d = static_cast<D &>(*this);
#ifdef FIXED
    const size_t bytes = d.host.size() * sizeof(typename D::value_type);
#else
    const size_t bytes = d.host.size() * sizeof(typename D::index_type); // expect: cuda-size-mismatch
#endif
    cudaMemcpy(d.device, d.host.data(), bytes, cudaMemcpyHostToDevice); // expect: cuda-size-mismatch
  }
};
struct Prices : Uploadable<Prices> {
  using value_type = double;
  using index_type = int;
  std::vector<double> host;
  double *device = nullptr;
  explicit Prices(index_type n) : host(n, 1.25) {
    cudaMalloc(&device, n * sizeof(double));
    cudaMemset(device, 0, n * sizeof(double));
  }
  ~Prices() { cudaFree(device); }
};
int main() {
  Prices p(90);
  p.upload();
  double last;
  cudaMemcpy(&last, p.device + 89, sizeof last, cudaMemcpyDeviceToHost);
  return last != 1.25;
}
