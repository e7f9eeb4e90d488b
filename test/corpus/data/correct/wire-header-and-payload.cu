// Right: one byte buffer holds a header, floats and shorts at aligned offsets; each part is copied with its own size.
#include <cstdint>
struct Header { uint32_t count, pad; };
constexpr size_t align16(size_t n) { return (n + 15) & ~size_t(15); }
__global__ void weigh(const Header *h, const float *w, const short *id, float *sum) {
  *sum = 0;
  for (uint32_t i = 0; i < h->count; ++i) *sum += w[i] * id[i];
}
int main() {
  const Header head{3, 0};
  const float w[3] = {1, 2, 3};
  const short id[3] = {4, 5, 6};
  const size_t wAt = align16(sizeof head), idAt = wAt + align16(sizeof w), sumAt = idAt + align16(sizeof id);
  Header *packet;
  cudaMalloc(&packet, sumAt + sizeof(float));
  auto at = [base = reinterpret_cast<uintptr_t>(packet)](size_t o) { return reinterpret_cast<void *>(base + o); };
  cudaMemcpy(packet, &head, sizeof head, cudaMemcpyHostToDevice);
  cudaMemcpy(at(wAt), w, sizeof w, cudaMemcpyHostToDevice);
  cudaMemcpy(at(idAt), id, sizeof id, cudaMemcpyHostToDevice);
  weigh<<<1, 1>>>(packet, (float *)at(wAt), (short *)at(idAt), (float *)at(sumAt));
  float sum;
  cudaMemcpy(&sum, at(sumAt), sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(at(0));
  return sum != 32;
}
