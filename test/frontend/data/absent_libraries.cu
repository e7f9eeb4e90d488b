// Correct code whose memory is allocated, filled, waited for and freed by libraries that are not
// installed. Only the lines that are marked may be reported.
#include <absent/library.h>
#include <cub/cub.cuh>
#include <cudnn.h>
#include <cusparse.h>
#include <nccl.h>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>

#include <vector>

__global__ void consume(const float *in, float *out) { out[threadIdx.x] = in[threadIdx.x]; }

__global__ void produce(float *out) {
  absent::Tile<float> tile(out);
  tile.store();
}

__global__ void reduce(const float *in, float *out) {
  using Reduce = cub::BlockReduce<float, 32>;
  __shared__ typename Reduce::TempStorage scratch;
  *out = Reduce(scratch).Sum(in[threadIdx.x]);
}

void filledByThrust(float *host) {
  float *data;
  cudaMalloc(&data, 64);
  thrust::device_ptr<float> start(data);
  thrust::sequence(start, start + 16);
  cudaMemcpy(host, data, 64, cudaMemcpyDeviceToHost);
  thrust::device_free(start);
}

void filledByKernel(float *host) {
  float *data, *total;
  cudaMalloc(&data, 128);
  cudaMalloc(&total, 4);
  produce<<<1, 32>>>(data);
  reduce<<<1, 32>>>(data, total);
  cudaMemcpy(host, total, 4, cudaMemcpyDeviceToHost);
  cudaFree(data);
  cudaFree(total);
}

void ownedByThrust(float *out) {
  thrust::device_vector<float> values(32);
  consume<<<1, 32>>>(thrust::raw_pointer_cast(values.data()), out);
}

void sizedByLibrary(const float *in, float *out) {
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, in, out, 32);
  cudaMalloc(&scratch, bytes);
  cudaMemset(scratch, 0, 16);
  cub::DeviceReduce::Sum(scratch, bytes, in, out, 32);
  cudaFree(scratch);
}

void allocatedByLibrary(const float *host) {
  float *data = nullptr;
  ncclMemAlloc((void **)&data, 64);
  cudaMemcpy(data, host, 64, cudaMemcpyHostToDevice);
  ncclMemFree(data);
}

float waitedForByLibrary(cudnnHandle_t handle, const float *in) {
  float *shared;
  cudaMallocManaged(&shared, 128);
  consume<<<1, 32>>>(in, shared);
  absent::waitFor(handle);
  const float first = shared[0];
  cudaFree(shared);
  return first;
}

// Clang takes a type that it does not know for int.
typedef absentWide Wide;
using Narrow = absent::Narrow;
struct Record {
  absentHeader header;
  float value;
};

void elementsOfUnknownSize(const Wide *wide, const double *same, char *bytes, Record *records) {
  Wide *a;
  cudaMalloc((void **)&a, 8 * sizeof(Wide));
  cudaMemcpy(a, same, 8 * sizeof(double), cudaMemcpyHostToDevice);
  cudaFree(a);
  Narrow *b;
  cudaMalloc((void **)&b, 8);
  cudaMemcpy(b, bytes, 8 * sizeof(Narrow), cudaMemcpyHostToDevice);
  cudaFree(b);
  Record *c;
  cudaMalloc((void **)&c, sizeof(Record));
  cudaMemcpy(c, records, 64, cudaMemcpyHostToDevice);
  cudaFree(c);
}

// These have no error of their own, but rest on declarations that do.
void intact(const double *same, float *host) {
  Wide wide[8];
  double *data;
  cudaMalloc(&data, sizeof wide);
  cudaMemcpy(data, same, 8 * sizeof(double), cudaMemcpyHostToDevice);
  cudaMemcpy(wide, data, 8 * sizeof(double), cudaMemcpyDeviceToHost);
  cudaFree(data);
}

void inContainer(const std::vector<Wide> &given, double *out) {
  std::vector<Wide> own(8);
  cudaMemcpy(own.data(), out, 8 * sizeof(double), cudaMemcpyDeviceToHost);
  cudaMemcpy(out, given.data(), given.size() * sizeof(double), cudaMemcpyHostToDevice);
}

struct Holder {
  Wide value;
};
struct Derived : absent::Base {
  int count;
};

void inStructs(const void *device) {
  Holder holder;
  cudaMemcpy(&holder, device, sizeof(double), cudaMemcpyDeviceToHost);
  Derived derived;
  cudaMemcpy(&derived, device, 64, cudaMemcpyDeviceToHost);
}

absent::Pool pool;

void givenToGlobal() {
  float *data;
  cudaMalloc(&data, 64);
  pool.adopt(data);
}

class Guarded {
public:
  explicit Guarded(float *data) : owner_(data) {}

private:
  absent::Owner<float> owner_;
};

void givenToMember() {
  float *data;
  cudaMalloc(&data, 64);
  Guarded guarded(data);
}

class Workspace {
public:
  Workspace() {
    cudaMalloc(&data_, 64);
    owner_.reset(data_);
  }
  ~Workspace() {}

private:
  float *data_;
  absent::Owner<float> owner_;
};

void ownedByMember() { Workspace workspace; }

float stillChecked(cusparseHandle_t handle) {
  static float *data;
  cudaMalloc(&data, 64);
  cusparseSetStream(handle, 0);
  return data[0]; // expect
}
