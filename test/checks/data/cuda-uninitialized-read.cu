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
void accumulated() { add<<<1, 4>>>(fresh()); } // expect
void accumulatedPlainly() { addPlainly<<<1, 4>>>(fresh()); } // expect
void accumulatedAfterClearing() { add<<<1, 4>>>(cleared()); }
void started() { startOrAdd<<<1, 1>>>(fresh(), true); }
void notStarted() { startOrAdd<<<1, 1>>>(fresh(), false); } // expect

void captured(cudaStream_t stream) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  add<<<1, 4, 0, stream>>>(fresh());
}
