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
