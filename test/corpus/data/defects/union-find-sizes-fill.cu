// Starts every union-find set at size one through a fill method that is really a byte memset.
#include <vector>
template <class T> __global__ void assign(T *p, T v) { p[threadIdx.x] = v; }
template <class T> class Column {
  T *p_ = nullptr;
  int n_;
public:
  explicit Column(int n) : n_(n) { cudaMalloc(&p_, n * sizeof(T)); }
  Column(const Column &) = delete;
  ~Column() { cudaFree(p_); }
  Column &fill(T v) {
#ifdef FIXED
    assign<<<1, n_>>>(p_, v);
#else
    cudaMemset(p_, v, n_ * sizeof(T)); // expect: cuda-memset-value
#endif
    return *this;
  }
  std::vector<T> get() const {
    std::vector<T> h(n_);
    cudaMemcpy(h.data(), p_, n_ * sizeof(T), cudaMemcpyDeviceToHost);
    return h;
  }
};
int main() {
  Column<int> parent(128), size(128);
  parent.fill(-1);
  size.fill(1); // expect: cuda-memset-value
  return parent.get()[5] != -1 || size.get()[5] != 1;
}
