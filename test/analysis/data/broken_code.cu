// An error costs only what the broken statement could have changed.
#include <missing/header.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>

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

void brokenAlgorithmKeepsItsPolicy(int *marks, int *out) {
  int *d;
  cudaMalloc(&d, 16);
  cudaMemset(d, 0, 16);
  thrust::copy_if(thrust::device, d, d + 4, marks, out, Unknown());
  thrust::copy_if(unknownPolicy(), marks, marks + 4, d, Unknown());
  cudaFree(d);
}

void brokenAlgorithmHasNoPolicy(int *marks, int *out) {
  int *d;
  cudaMalloc(&d, 16);
  thrust::copy_if(d, d + 4, marks, out, Unknown()); // expect
  cudaFree(d);
}

__constant__ float farAway;

UNKNOWN_PROGRAM void markedByUnknownMacro(float *out) { *out = farAway; }
void withUnknownParameter(Unknown::Image &image, float *out) { *out = farAway; } // expect

void compiledForDeviceByDefault(float *out) {
  __shared__ float sum;
  *out = farAway + sum;
}
void knowsItsThread(float *out) { out[threadIdx.x] = farAway; }
void addsAtomically(float *out) { atomicAdd(out, farAway); }
