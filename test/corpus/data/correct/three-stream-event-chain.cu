// Right: events chain upload, compute and download, so waiting for the last stream covers all three.
#include <array>
__global__ void twice(int *v) { v[threadIdx.x] *= 2; }
static void after(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t e;
  cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
  cudaEventRecord(e, earlier);
  cudaStreamWaitEvent(later, e);
  cudaEventDestroy(e);
}
int main() {
  std::array<cudaStream_t, 3> all;
  for (auto &s : all) cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  auto [up, run, down] = all;
  int *in, *out, *d;
  cudaMallocHost(&in, 64 * sizeof(int));
  cudaMallocHost(&out, 64 * sizeof(int));
  cudaMalloc(&d, 64 * sizeof(int));
  for (int i = 0; i < 64; ++i) in[i] = i;
  cudaMemcpyAsync(d, in, 64 * sizeof(int), cudaMemcpyHostToDevice, up);
  after(run, up);
  twice<<<1, 64, 0, run>>>(d);
  after(down, run);
  cudaMemcpyAsync(out, d, 64 * sizeof(int), cudaMemcpyDeviceToHost, down);
  cudaStreamSynchronize(down);
  in[9] *= 2;
  const int bad = out[9] != in[9];
  cudaFreeHost(in); cudaFreeHost(out); cudaFree(d);
  for (auto s : all) cudaStreamDestroy(s);
  return bad;
}
