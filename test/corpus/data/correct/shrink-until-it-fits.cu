// Right: the request is halved until an allocation succeeds, and the work is batched by the size that was granted.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>
static std::optional<std::pair<int *, size_t>> grab(size_t want) {
  for (; want >= 16; want /= 2) {
    int *p;
    if (cudaMalloc(&p, want * sizeof(int)) == cudaSuccess) return std::pair{p, want};
    cudaGetLastError();
  }
  return {};
}
__global__ void negate(int *v, size_t n) { size_t i = blockIdx.x * 128 + threadIdx.x; if (i < n) v[i] = -v[i]; }
int main() {
  std::vector<int> data(2500, 4);
  auto got = grab(1024);
  if (!got) return 2;
  auto [buf, cap] = *got;
  for (size_t at = 0, n; at < data.size(); at += n) {
    n = std::min(cap, data.size() - at);
    cudaMemcpy(buf, &data[at], n * sizeof(int), cudaMemcpyHostToDevice);
    negate<<<(n + 127) / 128, 128>>>(buf, n);
    cudaMemcpy(&data[at], buf, n * sizeof(int), cudaMemcpyDeviceToHost);
  }
  cudaFree(buf);
  return data.back() != -4;
}
