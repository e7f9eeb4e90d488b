// Right: copies and row views share a counted block, and only the last one frees its start.
#include <atomic>
class Mat {
  std::atomic<int> *refs_;
  unsigned char *start_;
public:
  unsigned char *data;
  size_t step;
  Mat(int rows, int cols) : refs_(new std::atomic<int>(1)) {
    cudaMallocPitch(&start_, &step, cols, rows);
    data = start_;
    cudaMemset(data, 0, step * rows);
  }
  Mat(const Mat &o) : refs_(o.refs_), start_(o.start_), data(o.data), step(o.step) { refs_->fetch_add(1); }
  Mat &operator=(const Mat &) = delete;
  ~Mat() { if (refs_->fetch_sub(1) == 1) { cudaFree(start_); delete refs_; } }
  Mat row(int r) const { Mat v(*this); v.data += r * step; return v; }
};
static void paint(Mat m) { cudaMemset(m.data, 200, 30); }
static Mat middleRow() {
  Mat whole(9, 30);
  paint(whole.row(4));
  return whole.row(4);
}
int main() {
  Mat r = middleRow();
  unsigned char line[30];
  cudaMemcpy(line, r.data, sizeof line, cudaMemcpyDeviceToHost);
  return line[29] != 200;
}
