// Adds an offset to a float depth map with NPP; the view's stride is in pixels where NPP wants bytes.
#include <npp.h>
#include <vector>
template <class Px> struct View {
  Px *data; int cols, rows;
  NppiSize roi() const { return {cols, rows}; }
#ifdef FIXED
  int step() const { return cols * sizeof(Px); }
#else
  int step() const { return cols; } // expect: cuda-pitch
#endif
};
static NppStreamContext context() {
  NppStreamContext c{};
  cudaDeviceProp p;
  cudaGetDeviceProperties(&p, 0);
  c.nMultiProcessorCount = p.multiProcessorCount;
  c.nMaxThreadsPerMultiProcessor = p.maxThreadsPerMultiProcessor;
  c.nMaxThreadsPerBlock = p.maxThreadsPerBlock;
  c.nSharedMemPerBlock = p.sharedMemPerBlock;
  c.nCudaDevAttrComputeCapabilityMajor = p.major;
  c.nCudaDevAttrComputeCapabilityMinor = p.minor;
  return c;
}
int main() {
  View<Npp32f> depth{nullptr, 64, 48};
  std::vector<float> h(64 * 48, 1.f);
  cudaMalloc(&depth.data, h.size() * sizeof(float));
  cudaMemcpy(depth.data, h.data(), h.size() * sizeof(float), cudaMemcpyHostToDevice);
  nppiAddC_32f_C1IR_Ctx(0.5f, depth.data, depth.step(), depth.roi(), context()); // expect: cuda-pitch
  cudaMemcpy(h.data(), depth.data, h.size() * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(depth.data);
  return h.back() != 1.5f;
}
