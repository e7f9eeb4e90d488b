#include <cuda.h>

void one(int *d, int n) { cudaMemset(d, 1, n * sizeof(int)); } // expect
void zero(int *d, int n) { cudaMemset(d, 0, n * sizeof(int)); }
void minusOne(int *d, int n) { cudaMemset(d, -1, n * sizeof(int)); }
void pattern(int *d, int n) { cudaMemset(d, 0x3f, n * sizeof(int)); }
void repeatedByte(int *d, int n) { cudaMemset(d, 0x7f7f7f7f, n * sizeof(int)); }
void repeatedTwice(int *d, int n) { cudaMemset(d, 0xffff, n * sizeof(int)); }
void twoBytes(int *d, int n) { cudaMemset(d, 0xfffe, n * sizeof(int)); } // expect
void largest(int *d, int n) { cudaMemset(d, 0x7fffffff, n * sizeof(int)); } // expect
void bytes(unsigned char *d, int n) { cudaMemset(d, 1, n); }
void aFloat(float *d, int n) { cudaMemset(d, 1.5f, n * sizeof(float)); } // expect
void zeroFloat(float *d, int n) { cudaMemset(d, 0.0f, n * sizeof(float)); }
void words(int *d, int n) { cuMemsetD32((CUdeviceptr)d, 1, n); }
void swapped(int *d, int n) { cudaMemset(d, n * sizeof(int), 0); } // expect

void lowByteOnly(int *d) { cudaMemset(d, 1, 1); }

__global__ void overwrite(float *values) { values[threadIdx.x] = 1; }
__global__ void scaleUp(float *values) { values[threadIdx.x] *= 2; }
void marksBeforeWriting(float *h) {
  float *d;
  cudaMalloc(&d, 4 * sizeof(float));
  cudaMemset(d, 15, 4 * sizeof(float));
  overwrite<<<1, 4>>>(d);
  cudaMemcpy(h, d, 4 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(d);
}
void fillsBeforeReading(float *h) {
  float *d;
  cudaMalloc(&d, 4 * sizeof(float));
  cudaMemset(d, 15, 4 * sizeof(float)); // expect
  scaleUp<<<1, 4>>>(d);
  cudaMemcpy(h, d, 4 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(d);
}

void marksForUnknownKernel(void (*kernel)(float *), float *results) {
  float *d;
  cudaMalloc(&d, 64);
  cudaMemset(d, 15, 64);
  kernel<<<1, 16>>>(d);
  cudaMemcpy(results, d, 64, cudaMemcpyDeviceToHost);
  cudaFree(d);
}

void fillsPayload(float *results) {
  float *from, *to;
  cudaMalloc(&from, 64);
  cudaMalloc(&to, 64);
  cudaMemset(from, 1, 64);
  cudaMemcpy(to, from, 64, cudaMemcpyDeviceToDevice);
  cudaFree(from);
  cudaFree(to);
}
void fetchesPayload(float *results) {
  float *from, *to;
  cudaMalloc(&from, 64);
  cudaMalloc(&to, 64);
  cudaMemset(from, 1, 64); // expect
  cudaMemcpy(to, from, 64, cudaMemcpyDeviceToDevice);
  cudaMemcpy(results, to, 64, cudaMemcpyDeviceToHost);
  cudaFree(from);
  cudaFree(to);
}

void fillsBothSidesAlike(float *d, float *h) {
  memset(h, 1, 64);
  cudaMemset(d, 1, 64);
}
void fillsEachSideDifferently(float *d, float *h) {
  memset(h, 0, 64);
  cudaMemset(d, 1, 64); // expect
}

void fillsWithBitsOfFloat(float *d) {
  float least = 1e-6F;
  cudaMemset(d, *(int *)&least, 64);
}

void negativeFiller() {
  float *d;
  cudaMalloc(&d, 16);
  cudaMemset(d, -2, 16);
  cudaFree(d);
}
float negativeValue() {
  float *d, first;
  cudaMalloc(&d, 16);
  cudaMemset(d, -2, 16); // expect
  cudaMemcpy(&first, d, 4, cudaMemcpyDeviceToHost);
  cudaFree(d);
  return first;
}

void timeSomething(float *values);
void fillsBenchmarksInput() {
  float *values;
  cudaMalloc(&values, 64);
  cudaMemset(values, 1, 64);
  timeSomething(values);
  cudaFree(values);
}
float fetchesWhatItFilled() {
  float *values, first;
  cudaMalloc(&values, 64);
  cudaMemset(values, 1, 64); // expect
  timeSomething(values);
  cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(values);
  return first;
}

// A callee's buffer counts only if a caller is seen to read it.
static void fillOnes(int *d) { cudaMemset(d, 1, 64); }
void timesFill() {
  int *d;
  cudaMalloc(&d, 64);
  fillOnes(d);
  cudaFree(d);
}

static void startCounts(int *d) { cudaMemset(d, 1, 64); } // expect
int readsFill() {
  int *d, first;
  cudaMalloc(&d, 64);
  startCounts(d);
  cudaMemcpy(&first, d, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(d);
  return first;
}

void raisesAFlag(int *flag) { cudaMemset(flag, 1, sizeof(int)); }
void setsTwoIntegers(int *counts) { cudaMemset(counts, 1, 2 * sizeof(int)); } // expect
void setsOneFloat(float *scale) { cudaMemset(scale, 1, sizeof(float)); } // expect

__global__ void keepFlagged(const int *flags, int *out) {
  out[threadIdx.x] = flags[threadIdx.x] && flags[0] != 0 ? 7 : 0;
}
__global__ void keepOnes(const int *flags, int *out) {
  out[threadIdx.x] = flags[threadIdx.x] && flags[0] == 1 ? 7 : 0;
}
void setsFlags(int *out) {
  int *flags;
  cudaMalloc(&flags, 64);
  cudaMemset(flags, 1, 64);
  keepFlagged<<<1, 16>>>(flags, out);
  cudaFree(flags);
}
void setsFlagsThatMustBeOne(int *out) {
  int *flags;
  cudaMalloc(&flags, 64);
  cudaMemset(flags, 1, 64); // expect
  keepOnes<<<1, 16>>>(flags, out);
  cudaFree(flags);
}
