#include <cstring>
#include <vector>

__constant__ float table[16];

float *floats(size_t n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  return d;
}

void oneTooMany(const float *h, int n) {
  cudaMemcpy(floats(n), h, (n + 1) * sizeof(float), cudaMemcpyHostToDevice); // expect
}
void exactly(const float *h, int n) {
  cudaMemcpy(floats(n), h, n * sizeof(float), cudaMemcpyHostToDevice);
}
void unrelatedSizes(const float *h, int n, int m) {
  cudaMemcpy(floats(n), h, m * sizeof(float), cudaMemcpyHostToDevice);
}
void knownToBeLarger(const float *h, int n, int m) {
  if (m > n)
    cudaMemcpy(floats(n), h, m * sizeof(float), cudaMemcpyHostToDevice); // expect
}

void offsetTooFar(int n) { cudaMemset(floats(n) + 1, 0, n * sizeof(float)); } // expect
void offsetFits(int n) { cudaMemset(floats(n) + 1, 0, (n - 1) * sizeof(float)); }
void beforeTheStart() { cudaMemset(floats(8) - 1, 0, sizeof(float)); } // expect

void lastIterationTooFar(int n) {
  float *d = floats(n);
  for (int i = 0; i <= n; ++i)
    cudaMemset(d + i, 0, sizeof(float)); // expect
}
void lastIterationFits(int n) {
  float *d = floats(n);
  for (int i = 0; i < n; ++i)
    cudaMemset(d + i, 0, sizeof(float));
}
void stopsInTime(int n) {
  float *d = floats(n);
  for (int i = 0; i < 2 * n; ++i) {
    cudaMemset(d + i, 0, sizeof(float));
    if (i == n - 1)
      break;
  }
}

void intoEmptyVector(const float *d, int n) {
  std::vector<float> h;
  cudaMemcpy(h.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost); // expect
}
void intoResizedVector(const float *d, int n) {
  std::vector<float> h;
  h.resize(n);
  cudaMemcpy(h.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

void pastSymbol(const float *h) { cudaMemcpyToSymbol(table, h, 64, 4); } // expect
void endOfSymbol(const float *h) { cudaMemcpyToSymbol(table, h, 60, 4); }

void tooManyRows(float *d, size_t pitch) {
  float h[2][8] = {};
  cudaMemcpy2D(d, pitch, h, 32, 32, 3, cudaMemcpyHostToDevice); // expect
}
void lastRowNeedsNoPadding(float *d, size_t pitch) {
  float h[12] = {};
  cudaMemcpy2D(d, pitch, h, 32, 16, 2, cudaMemcpyHostToDevice);
}

void hostOnly(const char *from) {
  char to[4];
  memcpy(to, from, 5);
  cudaDeviceSynchronize();
}

#include <cuda.h>

static CUDA_MEMCPY2D intoEightRows(const float *h, size_t firstRow) {
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = h;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = reinterpret_cast<CUdeviceptr>(floats(16 * 8));
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 16 * sizeof(float);
  copy.dstY = firstRow;
  copy.Height = 4;
  return copy;
}
void lastRows(const float *h) {
  const CUDA_MEMCPY2D copy = intoEightRows(h, 4);
  cuMemcpy2D(&copy);
}
void pastTheLastRow(const float *h) {
  const CUDA_MEMCPY2D copy = intoEightRows(h, 5);
  cuMemcpy2D(&copy); // expect
}
void intoSlice(const float *h) {
  CUDA_MEMCPY3D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = h;
  copy.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
  copy.dstDevice = reinterpret_cast<CUdeviceptr>(floats(16 * 4 * 2));
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 16 * sizeof(float);
  copy.srcHeight = copy.dstHeight = copy.Height = 4;
  copy.Depth = copy.dstZ = 1;
  cuMemcpy3D(&copy);
  copy.dstZ = 2;
  cuMemcpy3D(&copy); // expect
}

void vectorOfWholeArray(float *d) {
  float values[8] = {};
  const std::vector<float> all(values, values + 8);
  cudaMemcpy(d, all.data(), 8 * sizeof(float), cudaMemcpyHostToDevice);
  const std::vector<float> half(values, values + 4);
  cudaMemcpy(d, half.data(), 8 * sizeof(float), cudaMemcpyHostToDevice); // expect
}

void flush(const char *batch, size_t used);
void batches(const char *item, const size_t *lengths, int items) {
  char *batch;
  cudaMallocHost(&batch, 4096);
  size_t used = 0;
  for (int i = 0; i < items; ++i) {
    const size_t length = lengths[i];
    if (used + length > 4096) {
      flush(batch, used);
      memcpy(batch, item, length);
      used = length;
    } else {
      memcpy(batch + used, item, length);
      used += length;
    }
  }
  cudaFreeHost(batch);
}
void testsTheWrongWay(const char *item, size_t length) {
  char *batch;
  cudaMallocHost(&batch, 4096);
  if (length > 4096)
    memcpy(batch, item, length); // expect
  cudaFreeHost(batch);
}

static void clearsInMode(char *cells, int mode) {
  if (mode == 2)
    cudaMemset(cells, 0, 32);
}
void userPicksMode(const char *word) {
  char *cells;
  cudaMalloc(&cells, 16);
  clearsInMode(cells, atoi(word)); // expect
  cudaFree(cells);
}
static void clearsInOtherMode(char *cells, int mode) {
  if (mode == 2)
    cudaMemset(cells, 0, 32);
}
int modeForSmallCells();
void programPicksMode() {
  char *cells;
  cudaMalloc(&cells, 16);
  clearsInOtherMode(cells, modeForSmallCells());
  cudaFree(cells);
}

void growsOnDemand(float *h) {
  float *d = nullptr;
  int capacity = 0;
  for (int n = 1; n <= 1000; ++n) {
    if (n > capacity) {
      capacity = 2 * n;
      cudaFree(d);
      cudaMalloc(&d, capacity * sizeof(float));
    }
    cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice);
  }
  cudaFree(d);
}
