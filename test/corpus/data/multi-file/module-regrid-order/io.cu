#include "grid.h"
void grid::load(const double *values) {
  cudaMemcpy(rho, values, ncell * sizeof(double), cudaMemcpyHostToDevice); // expect: cuda-buffer-overflow
}
double grid::first() {
  double v = 0;
  cudaMemcpy(&v, rho, sizeof v, cudaMemcpyDeviceToHost);
  return v;
}
