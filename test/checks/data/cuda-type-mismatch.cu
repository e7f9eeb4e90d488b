#include <complex>
#include <vector>

__global__ void readInts(const int *values, int *out) { *out = values[threadIdx.x]; }
__global__ void readQuads(const float4 *values, float *out) { *out = values[threadIdx.x].x; }

void doublesIntoFloats(float *d, const double *h, int n) {
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void intsIntoFloats(float *d, const int *h, int n) {
  cudaMemcpy(d, h, n * sizeof(int), cudaMemcpyHostToDevice); // expect
}
void bitsOfFloats(float *d, const unsigned *h, int n) {
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
}
void castOnPurpose(float *d, const int *h, int n) {
  cudaMemcpy(d, (const float *)h, n * sizeof(float), cudaMemcpyHostToDevice);
}
void oneOrderedInt(float *h, const int *d) { cudaMemcpy(h, d, sizeof(int), cudaMemcpyDeviceToHost); }
void complexViews(float2 *d, const std::complex<float> *h, int n) {
  cudaMemcpy(d, h, n * sizeof(float2), cudaMemcpyHostToDevice);
}

void rowsAsFlat(float *d, float **rows, int n, int m) {
  cudaMemcpy(d, rows, n * m * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void vectorsAsFlat(float *d, std::vector<std::vector<float>> &rows, int m) {
  cudaMemcpy(d, rows.data(), rows.size() * m * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void oneRow(float *d, float **rows, int m) {
  cudaMemcpy(d, rows[0], m * sizeof(float), cudaMemcpyHostToDevice);
}
void tableAsTable(float **d, float **rows, int n) {
  cudaMemcpy(d, rows, n * sizeof(float *), cudaMemcpyHostToDevice);
}

template <class T> void *upload(const std::vector<T> &values) {
  void *d;
  cudaMalloc(&d, values.size() * sizeof(T));
  cudaMemcpy(d, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return d;
}
void readsLongsAsInts(std::vector<long> &v, int *out) { readInts<<<1, 4>>>((int *)upload(v), out); } // expect
void readsIntsAsInts(std::vector<int> &v, int *out) { readInts<<<1, 4>>>((int *)upload(v), out); }
void readsFloatsAsQuads(std::vector<float> &v, float *out) { readQuads<<<1, 4>>>((float4 *)upload(v), out); }

__global__ void readWide(const double *values, double *out) { *out = *values; }
void stagesBytes(size_t bytes, double *out) {
  float *staging = (float *)malloc(bytes);
  void *d;
  cudaMalloc(&d, bytes);
  cudaMemcpy(d, staging, bytes, cudaMemcpyHostToDevice);
  readWide<<<1, 1>>>((const double *)d, out);
}
void stagesFloats(size_t n, double *out) {
  float *staging = (float *)malloc(n * sizeof(float));
  void *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, staging, n * sizeof(float), cudaMemcpyHostToDevice);
  readWide<<<1, 1>>>((const double *)d, out); // expect
}

__global__ void countsAsDeclared(short *total) { *total = 1; }
__global__ void countsAsFloat(short *total) { *(float *)total = 1; }
float fetchesTotal() {
  short *first, *second;
  float total;
  cudaMalloc(&first, sizeof total);
  cudaMalloc(&second, sizeof total);
  countsAsFloat<<<1, 1>>>(first);
  countsAsDeclared<<<1, 1>>>(second);
  cudaMemcpy(&total, first, sizeof total, cudaMemcpyDeviceToHost);
  cudaMemcpy(&total, second, sizeof total, cudaMemcpyDeviceToHost); // expect
  return total;
}

void carriesFloatsInInts(const float *values, int n) {
  int *carrier;
  cudaMalloc(&carrier, n * sizeof(float));
  cudaMemcpy(carrier, values, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(carrier);
}
void putsFloatsInInts(const float *values, int n) {
  int *counts;
  cudaMalloc(&counts, n * sizeof(int));
  cudaMemcpy(counts, values, n * sizeof(float), cudaMemcpyHostToDevice); // expect
  cudaFree(counts);
}
