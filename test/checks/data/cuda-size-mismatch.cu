#include <cstdlib>
#include <vector>

void narrowType(double **d, int n) { cudaMalloc(d, n * sizeof(float)); } // expect
void rightType(double **d, int n) { cudaMalloc(d, n * sizeof(double)); }
void madeUpFor(double **d, int n) { cudaMalloc(d, 2 * n * sizeof(float)); }
void sameSize(float **d, int n) { cudaMalloc(d, n * sizeof(int)); }
void vectorView(float **d, int n) { cudaMalloc(d, n * sizeof(float4)); }
void bytes(char **d, int n) { cudaMalloc(d, n * sizeof(double)); }

void tableByElement(float ***d, int n) { cudaMalloc(d, n * sizeof(float)); } // expect
void tableByPointer(float ***d, int n) { cudaMalloc(d, n * sizeof(float *)); }

void sizeOfPointer(float *d) { cudaMemset(d, 0, sizeof(d)); } // expect
void sizeOfElement(float *d) { cudaMemset(d, 0, sizeof(*d)); }

void sizeOfVector(int *d, std::vector<int> &v) {
  cudaMemcpy(d, v.data(), sizeof(v), cudaMemcpyHostToDevice); // expect
}
void sizeOfArray(int *d) {
  int v[6] = {};
  cudaMemcpy(d, v, sizeof(v), cudaMemcpyHostToDevice);
}

void countAsBytes(float *d, std::vector<float> &v) {
  cudaMemcpy(d, v.data(), v.size(), cudaMemcpyHostToDevice); // expect
}
void countOfBytes(char *d, std::vector<char> &v) {
  cudaMemcpy(d, v.data(), v.size(), cudaMemcpyHostToDevice);
}
void literalBytes(int *d) {
  int v[4] = {};
  cudaMemcpy(d, v, 4, cudaMemcpyHostToDevice);
}

void shortHostBuffer(const double *d, int n) {
  double *h = (double *)malloc(n); // expect
  cudaMemcpy(h, d, n * sizeof(double), cudaMemcpyDeviceToHost);
  free(h);
}

void byteOffset(float *d, int i) { cudaMemset(d + i * sizeof(float), 0, sizeof(float)); } // expect
void byteOffsetOnBytes(float *d, int i) { cudaMemset((char *)d + i * sizeof(float), 0, sizeof(float)); }

void sharedSize(float **f, double **d, int n) {
  const size_t bytes = n * sizeof(float);
  cudaMalloc(f, bytes);
  cudaMalloc(d, bytes); // expect
}

void widthInElementsForVolume(int nx) {
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(nx * sizeof(float), 4, 4));
  cudaMemset3D(volume, 0, make_cudaExtent(nx * sizeof(float), 4, 4));
  cudaMemset3D(volume, 0, make_cudaExtent(nx, 4, 4)); // expect
}

void narrowWithBatch(float **d, int n) {
  int batch = 8;
  cudaMalloc(d, batch * n * sizeof(short)); // expect
}
void narrowWithPlanes(double **d, int n) { cudaMalloc(d, 3 * n * sizeof(float)); } // expect
void packedInWords(unsigned **d, int n) { cudaMalloc(d, n * 32 * sizeof(unsigned short)); }

struct Pair {
  float key, value;
};
void structByStranger(Pair *d, Pair *h) { cudaMemcpy(d, h, sizeof(short), cudaMemcpyDefault); } // expect
void structByMember(Pair *d, Pair *h) { cudaMemcpy(d, h, sizeof(float), cudaMemcpyDefault); }
void structByBytes(Pair *d, Pair *h, int n) { cudaMemcpy(d, h, n * sizeof(char), cudaMemcpyDefault); }

void endsInsideFloat(float **d) { cudaMalloc(d, 18); } // expect
void endsAfterFloat(float **d) { cudaMalloc(d, 20); }
void onlyWakesDevice(float **d) { cudaMalloc(d, 1); }

void siblingHasSizeof(float **a, float **b) {
  int rows = 64, columns = 32;
  cudaMalloc(a, rows * columns * sizeof(float));
  cudaMalloc(b, rows * columns); // expect
}
void siblingByChance(float **a, float **b, unsigned **pixels) {
  int side = 64, channels = 4, scratchBytes = 16384;
  cudaMalloc(a, side * side * channels * sizeof(float));
  cudaMalloc(b, scratchBytes);
  cudaMalloc(pixels, side * side * channels);
}

void rowInElements(int *d, int *h, int w) {
  cudaMemcpy2D(d, w * sizeof(int), h, w * sizeof(int), w, 8, cudaMemcpyDefault); // expect
}
void rowOfOneElement(int *d, int *h, int w) {
  cudaMemcpy2D(d, sizeof(int), h, w * sizeof(int), sizeof(int), 8, cudaMemcpyDefault);
}

static void ramp(float *h, int n) {
  for (int i = 0; i < n; ++i)
    h[i] = i;
}
void loopPassesEnd(float *d, int n) {
  float *h = (float *)malloc(n); // expect
  ramp(h, n);
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
}
void loopStaysInside(float *d, int bytes) {
  float *h = (float *)malloc(bytes);
  ramp(h, bytes / sizeof(float));
  cudaMemcpy(d, h, bytes, cudaMemcpyHostToDevice);
}

__global__ void clear(float *values, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 0;
}
void kernelPassesEnd(float **d, int n) {
  cudaMalloc(d, n); // expect
  clear<<<n / 256 + 1, 256>>>(*d, n);
}
void kernelStaysInside(float **d, int n) {
  cudaMalloc(d, n * 4);
  clear<<<n / 256 + 1, 256>>>(*d, n);
}

void countInVariable(float *d, int n) {
  float *h = new float[n]();
  const size_t size = n;
  cudaMemcpy(d, h, size, cudaMemcpyHostToDevice); // expect
  delete[] h;
}

double readsPlaceholder(int n) {
  double *cells;
  cudaMallocManaged(&cells, 1);
  const double last = n > 1 ? cells[n - 1] : 0;
  cudaFree(cells);
  return last;
}

struct alignas(512) RawBlock {
  char byte;
};
void allocatesRawBlocks(RawBlock **blocks, int n) { cudaMalloc(blocks, n * sizeof(float)); }

void emptyBuffer(float **out) {
  const int bytes = 0;
  cudaMalloc(out, bytes);
  cudaMemset(*out, 0, bytes);
}
