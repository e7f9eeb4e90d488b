__global__ void fill(float *values) { values[threadIdx.x] = 0; }
__global__ void ignore(float *) {}

static float *fresh() {
  float *d;
  cudaMalloc(&d, 16);
  return d;
}

void cleared(float *d) {
  cudaFree(d);
  cudaMemset(d, 0, 16); // expect
  cudaMemset(d, 0, 16);
}
void reallocated(float *&d) {
  cudaFree(d);
  d = fresh();
  cudaMemset(d, 0, 16);
}
void launched() {
  float *d = fresh();
  cudaFree(d);
  ignore<<<1, 4>>>(d);
  fill<<<1, 4>>>(d); // expect
}
void inNextIteration(int n) {
  float *d = fresh();
  for (int i = 0; i < n; ++i) {
    fill<<<1, 4>>>(d); // expect
    cudaFree(d);
  }
}
void onlyInLastIteration(int n) {
  float *d = fresh();
  for (int i = 0; i < n; ++i) {
    fill<<<1, 4>>>(d);
    if (i == n - 1)
      cudaFree(d);
  }
}
float pinnedByHost() {
  float *h;
  cudaMallocHost(&h, 16);
  cudaFreeHost(h);
  return h[0]; // expect
}
void stream(float *d) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaStreamDestroy(s);
  fill<<<1, 4, 0, s>>>(d); // expect
}
void afterReset() {
  float *d = fresh();
  cudaDeviceReset();
  fill<<<1, 4>>>(d); // expect
}
void afterResetOfAnotherDevice() {
  cudaSetDevice(0);
  float *d = fresh();
  cudaSetDevice(1);
  cudaDeviceReset();
  fill<<<1, 4>>>(d);
}

bool isLastOwner();
static void drop(float *d) {
  if (isLastOwner())
    cudaFree(d);
}
void sharedWithOthers() {
  float *d = fresh();
  drop(d);
  fill<<<1, 4>>>(d);
}
