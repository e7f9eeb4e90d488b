// Seeds a life board held in a __device__ array; the host passes the symbol itself as a kernel argument.
#include <stdio.h>
#define SIDE 16
__device__ unsigned char board[SIDE * SIDE];
__global__ void seed(unsigned char *b) { b[threadIdx.x] = threadIdx.x % 3 == 0; }
static unsigned char *current_board(void) {
#ifdef FIXED
  void *p = NULL;
  cudaGetSymbolAddress(&p, board);
  return (unsigned char *)p;
#else
  return board; // expect: cuda-symbol-misuse
#endif
}
static int population(void) {
  unsigned char cells[SIDE * SIDE] = {0};
  int alive = 0;
  cudaMemcpyFromSymbol(cells, board, sizeof cells);
  for (int i = 0; i < SIDE * SIDE; i++) alive += cells[i];
  return alive;
}
int main(void) {
  seed<<<1, SIDE * SIDE>>>(current_board()); // expect: cuda-symbol-misuse|cuda-host-pointer-on-device
  return population() != 86;
}
