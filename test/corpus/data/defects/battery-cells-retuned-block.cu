// Ages battery cells through cudaLaunchKernel; the block is halved for register pressure after the grid was computed.
#include <cooperative_groups.h>
#include <cstdio>
namespace cg = cooperative_groups;

struct Cell { float charge; int cycles; };

__global__ void age(Cell* cells, unsigned count) {
  const auto i = cg::this_grid().thread_rank();
  if (i >= count) return;  // expect: cuda-launch-coverage
  cells[i].charge *= 0.5f;  // expect: cuda-launch-coverage
  cells[i].cycles += 1;  // expect: cuda-launch-coverage
}

int main() {
  unsigned count = 7104;
  Cell* cells;
  if (cudaMallocManaged(&cells, count * sizeof(Cell))) return 2;
  for (unsigned i = 0; i < count; ++i) cells[i] = {4.0f, 10};
  dim3 block(512);
  dim3 grid((count + block.x - 1) / block.x);  // expect: cuda-launch-coverage
  block.x /= 2;  // expect: cuda-launch-coverage
#ifdef FIXED
  grid.x = (count + block.x - 1) / block.x;
#endif
  void* args[] = {&cells, &count};
  cudaLaunchKernel((void*)age, grid, block, args, 0, 0);  // expect: cuda-launch-coverage
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int bad = 0;
  for (unsigned i = 0; i < count; ++i) bad += cells[i].cycles != 11 || cells[i].charge != 2.0f;
  cudaFree(cells);
  printf("%d cells not aged\n", bad);
  return bad != 0;
}
