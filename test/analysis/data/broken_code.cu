// An error costs only what the broken statement could have changed.
#include <missing/header.h>

float insideUnknownMacro() {
  float *d;
  UNKNOWN_CHECK(cudaMalloc(&d, 16));
  return *d; // expect
}

float besideUnknownType(Unknown::Image &image) {
  float *d;
  cudaMalloc(&d, image.bytes());
  image.clear();
  return *d; // expect
}

float perhapsReassigned() {
  float *d;
  cudaMalloc(&d, 16);
  UNKNOWN_REPLACE(d);
  return *d;
}

float inDroppedStatement(float *h) {
  float *d;
  cudaMalloc(&d, 16);
  d = static_cast<Unknown *>(h);
  return *d;
}

struct HalfKnown : MissingBase {
  Missing member;
  float *data;
  HalfKnown() : MissingBase(1), member(2) { cudaMalloc(&data, 16); }
};

void droppedArgument(int *back) {
  absent::vector<int> source(100);
  cudaMemcpy(back, source.data().get(), 100 * sizeof(int), cudaMemcpyDeviceToHost);
}
