// Each mark is a piece of what --why says about the next line of code.
#include <missing/header.h>

void seen(int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  // known: 'd + 2' points to device memory of 4*n bytes (n 'float'), at byte 8
  // known: seen: it is allocated at case.cu:6
  // known: 'sizeof(float)' is 4
  cudaMemset(d + 2, 0, sizeof(float));
  cudaFree(d);
  // known: which was released at case.cu:11
  // known: reported: 'cudaMemset' uses 'd' after it was released [cuda-use-after-free]
  cudaMemset(d, 0, 4);
}

struct Grid {
  float *cells;
};
void make(Grid *grid) { cudaMalloc(&grid->cells, 64); }
void inferred(Grid *grid) {
  // known: 'grid->cells' points to device memory
  // known: inferred: every store to 'Grid::cells' gives it such memory, as at case.cu:20
  // known: its size is not known
  cudaMemset(grid->cells, 0, 64);
}

void fromCaller(float *data) {
  // known: 'data' is not known
  // known: it comes from a parameter of 'fromCaller'
  // known: fromCaller(p): given(p, device)
  cudaMemset(data, 0, 4);
}

float *elsewhere(int n);
void noDefinition() {
  float *d = elsewhere(4);
  // known: 'd' is not known
  // known: lost at case.cu:37, in a call of 'elsewhere', which no file of this program defines
  // known: under Contracts in .cutidy: elsewhere(n): allocate(result, device, bytes=n)
  cudaMemset(d, 0, 4);
}

void throughPointer(float *(*get)()) {
  float *d = get();
  // known: lost at case.cu:45, in a call whose target is not known
  cudaMemset(d, 0, 4);
}

void notParsed() {
  float *d;
  cudaMalloc(&d, 16);
  UNKNOWN_REPLACE(d);
  // known: lost at case.cu:53, in code that did not parse
  // known: missing missing/header.h
  // known: to restore it: give the build's flags with -p BUILD
  cudaMemset(d, 0, 4);
}

int depth(int n) { return n > 0 ? depth(n - 1) + 1 : 0; }
void recursive(float *d, int n) {
  const int bytes = depth(n);
  // known: lost at case.cu:60, in a recursive call of 'depth'
  // known: to restore it: describe 'depth' under Contracts in .cutidy
  cudaMemset(d, 0, bytes);
}

void afterLoop(float *d, int n) {
  int bytes = 1;
  for (int i = 0; i < n; ++i)
    bytes = bytes * 3 + 1;
  // known: 'bytes' is not known
  // known: lost in the loop around case.cu:70
  cudaMemset(d, 0, bytes);
}

float *shared;
void fromGlobal() {
  // known: 'shared' is not known
  // known: it comes from a global
  cudaMemset(shared, 0, 4);
}
