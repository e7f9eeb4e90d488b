// Right: a staging slot is refilled only after its own event has completed; the other slot may still be in flight.
#include <cstring>
struct Slot { unsigned char *host; cudaEvent_t fence; bool used; };
int main() {
  constexpr int kBytes = 4096, kFrames = 7;
  Slot ring[2] = {};
  unsigned char *video, px = 0;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaMalloc(&video, kBytes * kFrames);
  for (Slot &r : ring) { cudaMallocHost(&r.host, kBytes); cudaEventCreate(&r.fence); }
  for (int f = 0; f < kFrames; ++f) {
    Slot &r = ring[f & 1];
    if (r.used) cudaEventSynchronize(r.fence);
    std::memset(r.host, f, kBytes);
    cudaMemcpyAsync(video + f * kBytes, r.host, kBytes, cudaMemcpyHostToDevice, s);
    cudaEventRecord(r.fence, s);
    r.used = true;
  }
  for (Slot &r : ring) { cudaEventSynchronize(r.fence); cudaFreeHost(r.host); cudaEventDestroy(r.fence); }
  cudaMemcpy(&px, video + 5 * kBytes, 1, cudaMemcpyDeviceToHost);
  cudaFree(video);
  cudaStreamDestroy(s);
  return px != 5;
}
