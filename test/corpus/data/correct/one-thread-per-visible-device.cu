// Correct: each worker selects the device that owns its stream and waits before it is joined.
#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>
#define CK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { \
  std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); std::exit(1); } } while (0)
__global__ void sign(int *v, int id) { *v = id; }
struct Job { int device; int *v; cudaStream_t s; };
static void work(const Job *j) {
  CK(cudaSetDevice(j->device));
  sign<<<1, 1, 0, j->s>>>(j->v, j->device + 1);
  CK(cudaStreamSynchronize(j->s));
}
int main() {
  int gpus = 0, bad = 0;
  CK(cudaGetDeviceCount(&gpus));
  std::vector<Job> jobs(gpus);
  for (int d = 0; d < gpus; ++d) {
    CK(cudaSetDevice(jobs[d].device = d));
    CK(cudaMalloc(&jobs[d].v, sizeof(int)));
    CK(cudaStreamCreateWithFlags(&jobs[d].s, cudaStreamNonBlocking));
  }
  std::vector<std::thread> crew;
  for (auto &j : jobs) crew.emplace_back(work, &j);
  for (auto &t : crew) t.join();
  for (auto &j : jobs) {
    int got = 0;
    CK(cudaMemcpy(&got, j.v, sizeof got, cudaMemcpyDeviceToHost));
    bad += got != j.device + 1;
    cudaStreamDestroy(j.s); cudaFree(j.v);
  }
  return bad != 0;
}
