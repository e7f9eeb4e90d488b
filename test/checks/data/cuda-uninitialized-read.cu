__global__ void add(int *total) { atomicAdd(total, 1); }
__global__ void addPlainly(int *totals) { totals[threadIdx.x] += 1; }
__global__ void assign(int *values) { values[threadIdx.x] = 1; }
__global__ void inspect(const int *values, int *out) { *out = *values; }
__global__ void startOrAdd(int *total, bool first) {
  if (first)
    *total = 1;
  else
    *total += 1;
}

static int *fresh() {
  int *d;
  cudaMalloc(&d, 16);
  return d;
}
static int *cleared() {
  int *d = fresh();
  cudaMemset(d, 0, 16);
  return d;
}

void fetched(int *h) { cudaMemcpy(h, fresh(), 16, cudaMemcpyDeviceToHost); } // expect
void fetchedAfterClearing(int *h) { cudaMemcpy(h, cleared(), 16, cudaMemcpyDeviceToHost); }
void fetchedAfterKernel(int *h) {
  int *d = fresh();
  assign<<<1, 4>>>(d);
  cudaMemcpy(h, d, 16, cudaMemcpyDeviceToHost);
}
void fetchedAfterReader(int *h, int *out) {
  int *d = fresh();
  inspect<<<1, 1>>>(d, out);
  cudaMemcpy(h, d, 16, cudaMemcpyDeviceToHost); // expect
}
void accumulated(int *&d) { add<<<1, 4>>>(d = fresh()); } // expect
void accumulatedOnlyToBeTimed() { add<<<1, 4>>>(fresh()); }
void accumulatedPlainly(int *&d) { addPlainly<<<1, 4>>>(d = fresh()); } // expect
void accumulatedAfterClearing(int *&d) { add<<<1, 4>>>(d = cleared()); }
void started(int *&d) { startOrAdd<<<1, 1>>>(d = fresh(), true); }
void notStarted(int *&d) { startOrAdd<<<1, 1>>>(d = fresh(), false); } // expect

void captured(cudaStream_t stream, int *&d) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 4, 0, stream>>>(d = fresh());
}

#include <cublas_v2.h>

template <class T> T *matrix() {
  T *d;
  cudaMalloc(&d, 16 * sizeof(T));
  return d;
}
constexpr auto plain = CUBLAS_OP_N;
void solvedWithZero(cublasHandle_t blas, float *h) {
  const float alpha = 0;
  float *b = matrix<float>();
  cublasStrsm(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, plain, CUBLAS_DIAG_UNIT, 4, 4, &alpha, matrix<float>(), 4, b, 4);
  cudaMemcpy(h, b, 16 * sizeof(float), cudaMemcpyDeviceToHost);
}
void solvedWithHalf(cublasHandle_t blas, const float *a, float *&b) {
  const float alpha = 0.5F;
  cublasStrsm(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, plain, CUBLAS_DIAG_UNIT, 4, 4, &alpha, a, 4, b = matrix<float>(), 4); // expect
}
void multipliedByZero(cublasHandle_t blas, double *c, cuComplex *z) {
  const double alpha = 0.0, beta = 2;
  cublasDgemm(blas, plain, plain, 4, 4, 4, &alpha, matrix<double>(), 4, matrix<double>(), 4, &beta, c, 4);
  cublasGemmEx(blas, plain, plain, 4, 4, 4, &alpha, matrix<double>(), CUDA_R_64F, 4, matrix<double>(), CUDA_R_64F, 4, &beta, c, CUDA_R_64F, 4, CUBLAS_COMPUTE_64F, CUBLAS_GEMM_DEFAULT);
  const cuComplex zero = make_cuComplex(0, 0);
  cublasCaxpy(blas, 16, &zero, matrix<cuComplex>(), 1, z, 1);
}
void multipliedByAnything(cublasHandle_t blas, double alpha, const double *b, double *c) {
  cublasDgemm(blas, plain, plain, 4, 4, 4, &alpha, matrix<double>(), 4, b, 4, &alpha, c, 4); // expect
}
void multipliedByI(cublasHandle_t blas, cuComplex *z) {
  const cuComplex i = {0, 1};
  cublasCaxpy(blas, 16, &i, matrix<cuComplex>(), 1, z, 1); // expect
}

void timesTheCopy() {
  int *h = (int *)malloc(16);
  cudaMemcpy(h, fresh(), 16, cudaMemcpyDeviceToHost);
  free(h);
}
int usesTheCopy() {
  int *h = (int *)malloc(16);
  cudaMemcpy(h, fresh(), 16, cudaMemcpyDeviceToHost); // expect
  const int first = h[0];
  free(h);
  return first;
}
int *returnsTheCopy() {
  int *h = (int *)malloc(16);
  cudaMemcpy(h, fresh(), 16, cudaMemcpyDeviceToHost); // expect
  return h;
}

__global__ void move(float *x, float *y, const float *speed) {
  x[threadIdx.x] += *speed;
  y[threadIdx.x] += *speed;
}
void movesOnlyToBeTimed(const float *speed) {
  float *x = matrix<float>(), *y = matrix<float>();
  move<<<1, 16>>>(x, y, speed);
  move<<<1, 16>>>(x, y, speed);
  cudaFree(x);
  cudaFree(y);
}
void fetchesWhatFollowsFromIt(int *h) {
  int *total = fresh(), *out = cleared();
  add<<<1, 4>>>(total); // expect
  inspect<<<1, 1>>>(total, out);
  cudaMemcpy(h, out, 16, cudaMemcpyDeviceToHost);
}

static void multiply(cublasHandle_t blas, const float *a, float *c) {
  const float one = 1, zero = 0;
  cublasSgemm(blas, plain, plain, 4, 4, 4, &one, a, 4, a, 4, &zero, c, 4);
}
void timesWrapper(cublasHandle_t blas) {
  float *a = matrix<float>(), *c = matrix<float>();
  multiply(blas, a, c);
  multiply(blas, a, c);
  cudaFree(a);
  cudaFree(c);
}

void timesTwoSizes() {
  int *d;
  cudaMalloc(&d, 16);
  add<<<1, 1>>>(d);
  cudaFree(d);
  cudaMalloc(&d, 32);
  cudaFree(d);
}

#include <mpi.h>

void timesExchange() {
  float *d, sent[4], received[4];
  cudaMalloc(&d, sizeof sent);
  cudaMemcpy(sent, d, sizeof sent, cudaMemcpyDeviceToHost);
  MPI_Allreduce(sent, received, 4, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  cudaFree(d);
}

float usesExchange() {
  float *d, sent[4], received[4];
  cudaMalloc(&d, sizeof sent);
  cudaMemcpy(sent, d, sizeof sent, cudaMemcpyDeviceToHost); // expect
  MPI_Allreduce(sent, received, 4, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
  cudaFree(d);
  return received[0];
}

float results[4];
int main() {
  float *d;
  cudaMalloc(&d, sizeof results);
  cudaMemcpy(results, d, sizeof results, cudaMemcpyDeviceToHost); // expect
  return results[0] != 0;
}
