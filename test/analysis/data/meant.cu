// Code that looks faulty, beside code that is.
#include <cstdlib>
#include <thrust/device_ptr.h>
#include <thrust/scan.h>
#include <vector>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

bool testsNullPointer() {
  clear<<<1, 4>>>(nullptr);
  return cudaDeviceSynchronize() == cudaErrorIllegalAddress;
}
bool testsLargeBlock(float *values) {
  clear<<<1, 2048>>>(values);
  return cudaGetLastError() == cudaErrorInvalidConfiguration;
}
bool testsForAnotherError(float *values) {
  clear<<<1, 2048>>>(values); // expect: cuda-launch-config
  return cudaGetLastError() == cudaErrorIllegalAddress;
}
cudaError_t returnsThatError(float *values) {
  if (values == nullptr)
    return cudaErrorInvalidConfiguration;
  clear<<<1, 2048>>>(values); // expect: cuda-launch-config
  return cudaSuccess;
}

enum Place { Cpu, Gpu };
struct Tensor {
  Place place;
  float *host, *device;
  float *data() { return place == Gpu ? device : host; }
};
void clearsTensor(Place place) {
  float host[4];
  Tensor tensor{place, host};
  cudaMalloc(&tensor.device, sizeof host);
  float *data = tensor.data();
  if (place != Cpu)
    cudaMemset(data, 0, sizeof host);
  cudaFree(tensor.device);
}

struct Row {
  int *cells;
};
void fetchesRows(std::vector<Row> &rows, const Row *onDevice) {
  cudaMemcpy(rows.data(), onDevice, rows.size() * sizeof(Row), cudaMemcpyDeviceToHost);
  for (size_t i = 0; i < rows.size(); ++i) {
    int *cells = (int *)malloc(64);
    cudaMemcpy(cells, rows[i].cells, 64, cudaMemcpyDeviceToHost);
    rows[i].cells = cells;
  }
}

void serve(cudaStream_t *stream);
struct Engine {
  cudaStream_t borrowed, own;
  void setUp(cudaStream_t stream) {
    borrowed = stream;
    cudaStreamCreate(&own); // expect: cuda-leak
  }
  ~Engine() {}
};
void lendsStream(Engine *engine) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  engine->setUp(stream);
  serve(&stream);
  cudaStreamDestroy(stream);
}

void scans(int *counts, int *host) {
  int *sums;
  cudaMalloc(&sums, 64);
  const thrust::device_ptr<int> first(counts);
  thrust::exclusive_scan(first, first + 16, sums);
  thrust::exclusive_scan(host, host + 16, sums); // expect: cuda-host-deref
  cudaFree(sums);
}

void releasesAfterRefusal() {
  float *pinned;
  cudaMallocHost(&pinned, 4);
  cudaFree(pinned); // expect: cuda-mismatched-free
  cudaFreeHost(pinned);
}

__global__ void waitsForHost(volatile unsigned *start) {
  while (!*start)
    continue;
}
__global__ void readsOnce(const unsigned *start, unsigned *seen) { *seen = *start; }

void releasesWaitingKernel() {
  unsigned *start;
  cudaHostAlloc(&start, sizeof *start, cudaHostAllocMapped);
  waitsForHost<<<1, 1>>>(start);
  *start = 1;
  cudaFreeHost(start);
}

void changesKernelsInput(unsigned *seen) {
  unsigned *start;
  cudaHostAlloc(&start, sizeof *start, cudaHostAllocMapped);
  readsOnce<<<1, 1>>>(start, seen);
  *start = 1; // expect: cuda-missing-sync
  cudaFreeHost(start);
}

void dividesBytes(float *values, int size, int *counts) {
  counts[size] = size / sizeof(float);
  cudaMemset(values, 0, size);
}

void neverDividesCount(float *values, int size, int *counts) {
  counts[size] = size;
  cudaMemset(values, 0, size); // expect: cuda-size-mismatch
}

struct TwoSided {
  int *onHost, *onDevice;
  __host__ __device__ int first() const {
#ifdef __CUDA_ARCH__
    return *onDevice;
#else
    return *onHost;
#endif
  }
  __host__ __device__ int hostsFirst() const { return *onHost; }
};
__global__ void readsItsOwnSide(TwoSided both, int *out) { *out = both.first(); }
__global__ void readsHostsSide(TwoSided both, int *out) { *out = both.hostsFirst(); }

void givesBothSides(int *onDevice, int *out) {
  int one = 1, other = 2;
  readsItsOwnSide<<<1, 1>>>({&one, onDevice}, out);
  readsHostsSide<<<1, 1>>>({&other, onDevice}, out); // expect: cuda-host-pointer-on-device
}

class FixedBlock {
  const int threads = 2048;

public:
  void run(float *values) { clear<<<1, threads>>>(values); } // expect: cuda-launch-config
};
class ChosenBlock {
  const int threads = 2048;

public:
  explicit ChosenBlock(int chosen) : threads(chosen) {}
  void run(float *values) { clear<<<1, threads>>>(values); }
};

struct Less {
  __device__ bool operator()(float a, float b) const { return a < b; }
};
struct Sorter {
  Less less;
  int limit;
};
__global__ void copiesEmptyMember(const Sorter *sorter, bool *out) {
  const Less less = sorter->less;
  *out = less(1, 2);
}
__global__ void copiesNumber(const Sorter *sorter, bool *out) { *out = sorter->limit; }

void givesHostsObjects(bool *out) {
  const Sorter first{}, second{};
  copiesEmptyMember<<<1, 1>>>(&first, out);
  copiesNumber<<<1, 1>>>(&second, out); // expect: cuda-host-pointer-on-device
}

enum class Precision { Half, Single };
static size_t bytesOf(Precision precision, size_t count) {
  if (precision == Precision::Half)
    return 2 * count;
  return 4 * count;
}
void sizesByOneHelper(Precision stored, Precision same, size_t count) {
  void *values;
  cudaMalloc(&values, bytesOf(stored, count));
  cudaMemset(values, 0, bytesOf(same, count));
  cudaFree(values);
}
void sizesOnlyOneByHelper(Precision stored, size_t count) {
  void *values;
  cudaMalloc(&values, bytesOf(stored, count));
  cudaMemset(values, 0, 4 * count); // expect: cuda-buffer-overflow
  cudaFree(values);
}
