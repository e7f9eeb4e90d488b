// Right: the only copy of a table's address lives in a device symbol; shutdown reads it back and frees it.
#include <cstdio>
__constant__ const float *cTable;
namespace lut {
void startup() {
  const float values[4] = {1, 4, 9, 16};
  float *p;
  cudaMalloc(&p, sizeof values);
  cudaMemcpy(p, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(cTable, &p, sizeof p);
}
void shutdown() {
  float *p = nullptr;
  cudaMemcpyFromSymbol(&p, cTable, sizeof p);
  cudaFree(p);
}
}
__device__ float dAnswer;
__global__ void look(int i) { dAnswer = cTable[i]; }
int main() {
  lut::startup();
  look<<<1, 1>>>(2);
  float v;
  cudaMemcpyFromSymbol(&v, dAnswer, sizeof v);
  lut::shutdown();
  return v != 9;
}
