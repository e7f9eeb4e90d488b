#include <cstdlib>

__global__ void fill(float *values) { values[threadIdx.x] = 0; }
__global__ void fillIfGiven(float *values) {
  if (values != nullptr)
    values[threadIdx.x] = 0;
}
void prepare(float **d);

void neverAssigned(const float *h) {
  float *d;
  cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice); // expect
}
void assignedElsewhere(const float *h) {
  float *d;
  prepare(&d);
  cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
}
void assignedOnOnePath(bool needed) {
  float *d = nullptr;
  if (needed)
    cudaMalloc(&d, 16);
  cudaMemset(d, 0, 16); // expect
}
void assignedIfThereAreBytes(size_t bytes) {
  float *d = nullptr;
  if (bytes > 0)
    cudaMalloc(&d, bytes);
  cudaMemset(d, 0, bytes);
}
void usedOnTheSamePath(bool needed) {
  float *d = nullptr;
  if (needed)
    cudaMalloc(&d, 16);
  if (needed)
    cudaMemset(d, 0, 16);
}
void nothingToCopy() { cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice); }
void nullForKernel() { fill<<<1, 4>>>(nullptr); } // expect
void nullForCarefulKernel() { fillIfGiven<<<1, 4>>>(nullptr); }
void freesGarbage() {
  float **slots = (float **)malloc(2 * sizeof(float *));
  cudaFree(slots[1]); // expect
}
void freesNull() {
  float **slots = (float **)calloc(2, sizeof(float *));
  cudaFree(slots[1]);
}

void filledInLoop() {
  float **slots = (float **)malloc(32 * sizeof(float *));
  for (int i = 0; i < 32; ++i)
    cudaMalloc(&slots[i], 16);
  for (int i = 0; i < 32; ++i)
    cudaFree(slots[i]);
}

void filledThroughTable(char *arena, int n) {
  struct {
    float *first, *second;
  } views = {};
  float **slots[] = {&views.first, &views.second};
  for (int i = 0; i < n; ++i)
    *slots[i] = (float *)(arena + 16 * i);
  fill<<<1, 4>>>(views.second);
}

#define METHOD "fine"
void equalLiteralsAreOne() {
  float *fine;
  if (METHOD == "fine")
    cudaMalloc(&fine, 64);
  cudaFree(fine);
}
void otherLiteralsDiffer() {
  float *coarse;
  if (METHOD == "rough")
    cudaMalloc(&coarse, 64);
  cudaFree(coarse); // expect
}

__global__ void leavesCarries(int *carries, int blocks) {
  if (blockIdx.x < blocks - 1)
    carries[blockIdx.x] = 1;
}
void oneBlockNeedsNoCarries() { leavesCarries<<<1, 32>>>(nullptr, 1); }
void twoBlocksNeedCarries() { leavesCarries<<<2, 32>>>(nullptr, 2); } // expect

static void load(bool isReadable, float **into) {
  if (isReadable)
    *into = new float[4]();
}
void helperGaveUp(float *d, bool isReadable) {
  float *samples = nullptr;
  load(isReadable, &samples);
  cudaMemcpy(d, samples, 16, cudaMemcpyHostToDevice);
}

__global__ void spin(int *sink) {
  float value = threadIdx.x;
  for (int step = 0; step < 10000; ++step)
    value = (value + 1) / value;
  if (value == threadIdx.x)
    *sink = 1;
}
void onlyPassesTime() { spin<<<1, 1>>>(nullptr); }
__global__ void clampInto(const float *in, float *out) {
  float value = *in;
  if (value < 0)
    value = 0;
  *out = value;
}
void alwaysWrites(float *in) { clampInto<<<1, 1>>>(in, nullptr); } // expect
void forgetsSink() {
  int *sink = nullptr;
  spin<<<1, 1>>>(sink); // expect
}

struct Weights {
  float *values;
  Weights() { values = nullptr; }
  explicit Weights(float *given) : values(given) {}
};
__global__ void applyWeights(const float *weights, float *out) { *out = *weights; }
struct FilledInLater {
  Weights weights;
  int count = 1;
  FilledInLater() {}
  explicit FilledInLater(Weights given) : weights(given) {}
  void apply(float *out) { applyWeights<<<1, 1>>>(weights.values, out); }
};
class NeverFilledIn {
  Weights weights;

public:
  NeverFilledIn() {}
  void apply(float *out) { applyWeights<<<1, 1>>>(weights.values, out); } // expect
};
