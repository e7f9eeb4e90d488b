#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

struct Record {
  int total;
  float *values;
};

__device__ int counter;
__managed__ int shared;

template <class T> T *onDevice(int n) {
  T *p;
  cudaMalloc(&p, n * sizeof(T));
  return p;
}

template <class T> T *managed(int n) {
  T *p;
  cudaMallocManaged(&p, n * sizeof(T));
  return p;
}

float readsDevice() { return onDevice<float>(4)[1]; } // expect
float readsManaged() { return managed<float>(4)[1]; }
void writesDevice() { *onDevice<int>(1) = 3; } // expect
float *takesAnAddress() { return &onDevice<float>(4)[1]; }
size_t measures() { return sizeof(*onDevice<float>(4)); }

int readsMember() { return onDevice<Record>(1)->total; } // expect
Record copiesStruct() { return *onDevice<Record>(1); } // expect
int *takesMemberAddress() { return &onDevice<Record>(1)->total; }
void allocatesIntoDevice() { cudaMalloc(&onDevice<Record>(1)->values, 16); } // expect
void allocatesIntoManaged() { cudaMalloc(&managed<Record>(1)->values, 16); }

void copiesFromDevice(float *out) { memcpy(out, onDevice<float>(4), 16); } // expect
void copiesNothing(float *out) { memcpy(out, onDevice<float>(4), 0); }
void readsFile(FILE *file) { fread(onDevice<float>(4), sizeof(float), 4, file); } // expect
void printsString() { printf("%*d %s", 3, 4, onDevice<char>(8)); } // expect
void printsAddress() { printf("%s %p", "at", onDevice<char>(8)); }

void sortsDevice() {
  int *p = onDevice<int>(8);
  std::sort(p, p + 8); // expect
}

std::vector<int> fillsVector() {
  int *p = onDevice<int>(8);
  return std::vector<int>(p, p + 8); // expect
}

int readsSymbol() { return counter; } // expect
int readsManagedVariable() { return shared; }

int asksFirst() {
  int *p = onDevice<int>(1);
  cudaPointerAttributes where;
  cudaPointerGetAttributes(&where, p);
  return where.type == cudaMemoryTypeDevice ? 0 : *p;
}

float sumOfEnds(const float *values, int n) {
  float sum = values[0];
  return sum + values[n - 1];
}
float handsOverTheWrongPointer() { return sumOfEnds(onDevice<float>(8), 8); } // expect

float readsWhatItFetched(const float *original, float *copy) {
  cudaMemcpy(copy, original, 4, cudaMemcpyDeviceToHost);
  return original[0]; // expect
}
float readsTheCopy(const float *original, float *copy) {
  cudaMemcpy(copy, original, 4, cudaMemcpyDeviceToHost);
  return copy[0];
}
float fetchesOrReads(const float *original, float *copy, bool onDevice, bool onHost) {
  if (onDevice)
    cudaMemcpy(copy, original, 4, cudaMemcpyDeviceToHost);
  return onHost ? original[0] : copy[0];
}
bool agrees(const float *original, float *copy) {
  cudaMemcpy(copy, original, 4, cudaMemcpyDeviceToHost);
  return original[0] == copy[0];
}
bool managedAgrees(float **m, float *copy) {
  cudaMallocManaged(m, 4);
  return agrees(*m, copy);
}

float afterLoopOfAllocations(int rounds) {
  float *d = nullptr;
  for (int i = 0; i < 100; ++i) {
    cudaMalloc(&d, 4);
    cudaFree(d);
  }
  return d[0]; // expect
}

__device__ const float fullTurn = 6.28f;
__device__ float currentTurn = 6.28f;
float readsConstant() { return fullTurn; }
float readsVariable() { return currentTurn; } // expect

void offloadedLoop() {
  float *d = onDevice<float>(8);
#pragma acc parallel loop deviceptr(d)
  for (int i = 0; i < 8; ++i)
    d[i] = 0;
}
void threadedLoop() {
  float *d = onDevice<float>(8);
#pragma omp parallel for
  for (int i = 0; i < 8; ++i)
    d[i] = 0; // expect
}

__constant__ const int fixedTable[2] = {1, 2};
__constant__ int filledTable[2] = {1, 2};
int readsFixedTable(int i) { return fixedTable[i]; }
int readsFilledTable(int i) { return filledTable[i]; } // expect

__constant__ char vocabulary[2][8] = {"yes", "no"};

__device__ float *onlyPassed, *alsoNamed;
__global__ void takesPointer(float *values) { *values = 1; }
__global__ void namesPointer() { *alsoNamed = 1; }
void usesHostsCopyOfPointer() {
  cudaMalloc(&onlyPassed, sizeof(float));
  takesPointer<<<1, 1>>>(onlyPassed);
}
void setsOnlyHostsCopy() {
  cudaMalloc(&alsoNamed, sizeof(float)); // expect
  namesPointer<<<1, 1>>>();
}

__device__ int carried, leftBehind;
__global__ void setsCarried(int value) { carried = value; }
__global__ void readsLeftBehind(int value, int *out) { *out = value + leftBehind; }
void carriesHostsCopyOver() {
  carried = 4;
  setsCarried<<<1, 1>>>(carried);
}
void onlyPassesHostsCopy(int *out) {
  leftBehind = 4; // expect
  readsLeftBehind<<<1, 1>>>(leftBehind, out); // expect
}

template <class Work>
__global__ void runOnDevice(Work work) { work(); }
template <class Work>
void runOn(int sides, Work work) {
  if ((sides & 1) == 1)
    work();
  if ((sides & 2) == 2)
    runOnDevice<<<1, 1>>>(work);
}
void lambdaRunsOnDevice() {
  int *count;
  cudaMalloc(&count, sizeof(int));
  runOn(2, [count] __host__ __device__() { *count = 0; });
  cudaFree(count);
}
void lambdaRunsOnHost() {
  int *count;
  cudaMalloc(&count, sizeof(int));
  runOn(1, [count] __host__ __device__() { *count = 0; }); // expect
  cudaFree(count);
}
