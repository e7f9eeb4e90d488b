// Correct: a cooperative grid of one block per multiprocessor strides over the ledger in two phases.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

__global__ void reconcile(int* debit, int* net, unsigned n) {
  cg::grid_group grid = cg::this_grid();
  for (auto i = grid.thread_rank(); i < n; i += grid.size()) debit[i] = int(i);
  grid.sync();
  for (auto i = grid.thread_rank(); i < n; i += grid.size()) net[i] = debit[i] + debit[n - 1 - i];
}

int main() {
  unsigned n = 1000003;
  int sms = 0, supported = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0);
  if (!supported) return 2;
  int *debit, *net;
  if (cudaMalloc(&debit, n * sizeof(int))) return 2;
  if (cudaMallocManaged(&net, n * sizeof(int))) return 2;
  void* args[] = {&debit, &net, &n};
  if (cudaLaunchCooperativeKernel((void*)reconcile, dim3(sms), dim3(128), args) != cudaSuccess) return 1;
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (unsigned i = 0; i < n; ++i) bad += net[i] != int(n - 1);
  cudaFree(debit);
  cudaFree(net);
  printf("%d bad\n", bad);
  return bad != 0;
}
