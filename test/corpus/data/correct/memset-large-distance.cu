// Right: bytes of 0x3f make the well-known "infinity" 0x3f3f3f3f, and bytes of 1 make true flags.
#include <string.h>
#define INF 0x3f3f3f3f
#define V 24
__global__ void relax(int *dist, const bool *open) {
  for (int v = 1; v < V - 1; v++)
    if (open[v]) dist[v] = min(dist[v], dist[v - 1] + 2);
}
int main(void) {
  int *dist, out[V];
  bool *open;
  cudaMalloc((void **)&dist, sizeof out);
  cudaMalloc((void **)&open, V);
  cudaMemset(dist, 0x3f, sizeof out);
  cudaMemset(dist, 0, sizeof(int));
  cudaMemset(open, 1, V);
  relax<<<1, 1>>>(dist, open);
  cudaMemcpy(&out, dist, sizeof out, cudaMemcpyDeviceToHost);
  cudaFree(dist);
  cudaFree(open);
  if (out[V - 1] != INF) return 1;
  return out[10] != 20;
}
