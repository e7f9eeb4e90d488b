// Uploads a recording in three equal chunks rounded up; the last chunk is not clamped and runs past both buffers.
#include <algorithm>
#include <vector>
namespace io {
constexpr size_t ceil_div(size_t a, size_t b) { return (a + b - 1) / b; }
template <class F> void in_pieces(size_t total, size_t pieces, F &&each) {
  const size_t step = ceil_div(total, pieces);
  for (size_t at = 0; at < total; at += step) {
#ifdef FIXED
    each(at, std::min(step, total - at));
#else
    each(at, step); // expect: cuda-buffer-overflow
#endif
  }
}
}
int main() {
  std::vector<short> pcm(1000, 9), back(1000);
  short *gpu;
  cudaMalloc(&gpu, pcm.size() * sizeof(short));
  io::in_pieces(pcm.size(), 3, [&](size_t at, size_t n) {
    cudaMemcpy(gpu + at, pcm.data() + at, n * sizeof(short), cudaMemcpyHostToDevice); // expect: cuda-buffer-overflow
  });
  cudaMemcpy(back.data(), gpu, back.size() * sizeof(short), cudaMemcpyDeviceToHost);
  cudaFree(gpu);
  return back != pcm;
}
