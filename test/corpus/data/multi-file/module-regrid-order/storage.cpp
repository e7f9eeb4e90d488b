#include "grid.h"
#include <cuda_runtime.h>
int grid::ncell = 64;
double *grid::rho;
void grid::allocate() { cudaMalloc(&rho, ncell * sizeof(double)); }
void grid::release() { cudaFree(rho); rho = nullptr; }
