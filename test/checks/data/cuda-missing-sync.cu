__global__ void produce(int *value) { *value = 1; }
__global__ void consume(const int *value, int *out) { *out = *value; }
void unseen();

static int *pinned() {
  int *h;
  cudaMallocHost(&h, 8);
  return h;
}
static int *managed() {
  int *p;
  cudaMallocManaged(&p, 4);
  return p;
}
static cudaStream_t stream(unsigned flags = cudaStreamNonBlocking) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, flags);
  return s;
}
static int *fetch(const int *d, cudaStream_t s) {
  int *h = pinned();
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, s);
  return h;
}

int readEarly(const int *d) { return *fetch(d, stream()); } // expect
int readElsewhere(const int *d) { return fetch(d, stream())[1]; }
int readAfterItsStream(const int *d) {
  cudaStream_t s = stream();
  int *h = fetch(d, s);
  cudaStreamSynchronize(s);
  return *h;
}
int readAfterAnotherStream(const int *d) {
  int *h = fetch(d, stream());
  cudaStreamSynchronize(stream());
  return *h; // expect
}
int readAfterUnseenCode(const int *d) {
  int *h = fetch(d, stream());
  unseen();
  return *h;
}
int fencedByBlockingCopy(const int *d, int other) {
  int *h = fetch(d, stream(cudaStreamDefault));
  cudaMemcpy(&other, d, 4, cudaMemcpyDeviceToHost);
  return *h;
}
int notFencedByBlockingCopy(const int *d, int other) {
  int *h = fetch(d, stream());
  cudaMemcpy(&other, d, 4, cudaMemcpyDeviceToHost);
  return *h; // expect
}
int orderedByEvent(const int *d) {
  cudaStream_t first = stream(), second = stream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  int *h = fetch(d, first);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done);
  cudaStreamSynchronize(second);
  return *h;
}
int eventRecordedTooSoon(const int *d) {
  cudaStream_t s = stream();
  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaEventRecord(done, s);
  int *h = fetch(d, s);
  cudaEventSynchronize(done);
  return *h; // expect
}
int captured(const int *d) {
  cudaStream_t s = stream();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  return *fetch(d, s);
}

int managedResult() {
  int *p = managed();
  produce<<<1, 1>>>(p);
  return *p; // expect
}
int managedInput(int *out) {
  int *p = managed();
  consume<<<1, 1>>>(p, out);
  const int read = *p;
  *p = 2; // expect
  return read;
}
void pageableSource(int *d, int h) {
  cudaMemcpyAsync(d, &h, 4, cudaMemcpyHostToDevice, stream());
  h = 2;
}

float timed(bool wait) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaEventRecord(stop);
  float time;
  if (wait) {
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
  } else {
    cudaEventElapsedTime(&time, start, stop); // expect
  }
  return time;
}

#include <cstdlib>

static cudaEvent_t justRecorded() {
  cudaEvent_t stop;
  cudaEventCreate(&stop);
  cudaEventRecord(stop);
  return stop;
}
static void check(cudaError_t status) {
  if (status != cudaSuccess)
    std::abort();
}
static bool isPending(cudaError_t status) { return status == cudaErrorNotReady; }
void polledByName(float *time, cudaEvent_t start) {
  cudaEvent_t stop = justRecorded();
  while (cudaEventElapsedTime(time, start, stop) == cudaErrorNotReady) {}
  cudaEventElapsedTime(time, start, stop);
}
void polledThroughHelper(float *time, cudaEvent_t start) {
  cudaEvent_t stop = justRecorded();
  while (isPending(cudaEventElapsedTime(time, start, stop))) {}
}
void polledUntilSuccess(float *time, cudaEvent_t start) {
  cudaEvent_t stop = justRecorded();
  cudaError_t status;
  do
    status = cudaEventElapsedTime(time, start, stop);
  while (status != cudaSuccess);
}
void usedIfReady(float *time, cudaEvent_t start) {
  if (cudaEventElapsedTime(time, start, justRecorded()) == cudaSuccess)
    unseen();
}
void checkedByHelper(float *time, cudaEvent_t start) {
  check(cudaEventElapsedTime(time, start, justRecorded())); // expect
}
void checkedInPlace(float *time, cudaEvent_t start) {
  const cudaError_t status = cudaEventElapsedTime(time, start, justRecorded()); // expect
  if (status != cudaSuccess)
    std::abort();
}

static int *copied(const int *from, cudaMemcpyKind kind) {
  int *h = pinned();
  cudaMemcpyAsync(h, from, 4, kind, stream());
  return h;
}
int hostToHost(const int *from) { return *copied(from, cudaMemcpyHostToHost); }
int pinnedToPinned() { return *copied(pinned(), cudaMemcpyDefault); }
int managedToPinned() { return *copied(managed(), cudaMemcpyDefault); } // expect

static char *leftHalfInFlight(const char *d, int width, int height) {
  char *image;
  cudaMallocHost(&image, 2 * width * height);
  cudaMemcpy2DAsync(image, 2 * width, d, width, width, height, cudaMemcpyDeviceToHost, stream());
  return image;
}
void besideTheStrip(const char *d) {
  char *image = leftHalfInFlight(d, 32, 100);
  for (int y = 0; y < 100; ++y)
    for (int x = 32; x < 64; ++x)
      image[y * 64 + x] = 0;
}
void lastColumnOfTheStrip(const char *d) { leftHalfInFlight(d, 32, 100)[5 * 64 + 31] = 0; } // expect
void besideAStripOfAnyWidth(const char *d, int width, int height, int y) {
  leftHalfInFlight(d, width, height)[y * 2 * width + width] = 0;
}
void inAStripOfAnyWidth(const char *d, int width, int height, int y) {
  leftHalfInFlight(d, width, height)[y * 2 * width] = 0; // expect
}
static char *topRowsInFlight(char *d, int rows) {
  char *volume;
  cudaMallocHost(&volume, 16 * 4 * 2);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(d, 16, 16, rows);
  copy.dstPtr = make_cudaPitchedPtr(volume, 16, 16, 4);
  copy.extent = make_cudaExtent(16, rows, 2);
  copy.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3DAsync(&copy, stream());
  return volume;
}
void betweenSlices(char *d) { topRowsInFlight(d, 2)[3 * 16] = 0; }
void inFullSlices(char *d) { topRowsInFlight(d, 4)[3 * 16] = 0; } // expect

static int *uploadedFromHalfRegistered(int *d, int from) {
  int *h = static_cast<int *>(std::malloc(8192));
  cudaHostRegister(h, 4096, cudaHostRegisterDefault);
  cudaMemcpyAsync(d, h + from, 16, cudaMemcpyHostToDevice, stream());
  return h + from;
}
void reusesPageablePart(int *d) { *uploadedFromHalfRegistered(d, 1024) = 0; }
void reusesRegisteredPart(int *d) { *uploadedFromHalfRegistered(d, 1020) = 0; } // expect

#include <cub/device/device_radix_sort.cuh>
#include <cublas_v2.h>
#include <cuda.h>

static char *lowerHalfInFlight(CUdeviceptr d) {
  char *frame;
  cudaMallocHost(&frame, 64 * 16);
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = d;
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = frame;
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 64;
  copy.dstY = copy.Height = 8;
  cuMemcpy2DAsync(&copy, stream());
  return frame;
}
void upperHalf(CUdeviceptr d) { lowerHalfInFlight(d)[0] = 0; }
void lowerHalf(CUdeviceptr d) { lowerHalfInFlight(d)[64 * 9] = 0; } // expect

void capturedByTheDriver(CUdeviceptr d, CUgraph graph) {
  cudaStream_t s = stream();
  int *h = pinned();
  cuStreamBeginCaptureToGraph(s, graph, nullptr, nullptr, 0, CU_STREAM_CAPTURE_MODE_GLOBAL);
  cuMemcpyHtoDAsync(d, h, 4, s);
  cuStreamEndCapture(s, &graph);
  *h = 1;
  cuMemcpyHtoDAsync(d, h, 4, s);
  *h = 2; // expect
}

static float *vectorInFlight(const float *d, int step) {
  float *h;
  cudaMallocHost(&h, 32);
  cublasGetVectorAsync(4, sizeof *h, d, 1, h, step, stream());
  return h;
}
float betweenElements(const float *d) { return vectorInFlight(d, 2)[1]; }
float secondElement(const float *d) { return vectorInFlight(d, 1)[1]; } // expect

struct Key {
  int major, minor;
};
struct Parts {
  __host__ __device__ cuda::std::tuple<int &, int &> operator()(Key &key) const { return {key.major, key.minor}; }
};
struct Sort : cub::DeviceRadixSort {
  size_t bytes = 1 << 20;
  void *temp;
  Key *out;
  cudaStream_t s = stream();
  Sort() {
    cudaMalloc(&temp, bytes);
    cudaMallocManaged(&out, 64 * sizeof(Key));
  }
};
int sortedByParts(Key *in, int *values, int *valuesOut) {
  Sort a;
  Sort::SortKeys(a.temp, a.bytes, in, a.out, 64, Parts{}, 0, 64, a.s);
  Sort::SortPairs(a.temp, a.bytes, in, a.out, values, valuesOut, 64, Parts{}, 0, 64, a.s);
  cudaStreamSynchronize(a.s);
  return a.out->major;
}
int sortedByPartsOnAnotherStream(Key *in) {
  Sort a;
  Sort::SortKeys(a.temp, a.bytes, in, a.out, 64, Parts{}, 0, 64, a.s);
  cudaStreamSynchronize(stream());
  return a.out->major; // expect
}
int sortedByAllPartsWithoutWaiting(Key *in, int *values, int *valuesOut) {
  Sort a;
  Sort::SortPairs(a.temp, a.bytes, in, a.out, values, valuesOut, 64, Parts{}, a.s);
  return a.out->major; // expect
}

#include <mpi.h>

__global__ void relax(float *cells, int first) { cells[first + threadIdx.x] += 1; }
void sendsWhatKernelWrites(float *cells) {
  relax<<<1, 64>>>(cells, 0);
  MPI_Send(cells, 1, MPI_FLOAT, 1, 0, MPI_COMM_WORLD); // expect
}
void sendsBesideWhatKernelWrites(float *cells) {
  relax<<<1, 64>>>(cells, 1);
  MPI_Send(cells, 1, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}
void sendsAfterWaiting(float *cells) {
  relax<<<1, 64>>>(cells, 0);
  cudaDeviceSynchronize();
  MPI_Send(cells, 1, MPI_FLOAT, 1, 0, MPI_COMM_WORLD);
}

__global__ void raiseFlag(volatile int *flag) { *flag = 1; }
int readsFlagAfterPolling() {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  *flag = 0;
  raiseFlag<<<1, 1>>>(flag);
  while (*(volatile int *)flag == 0) {
  }
  const int seen = *flag;
  cudaFreeHost(flag);
  return seen;
}

__global__ void waitForFlag(volatile int *flag) {
  while (*flag == 0) {
  }
}
void releasesWaitingKernel() {
  int *flag;
  cudaStream_t stream;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  *flag = 0;
  waitForFlag<<<1, 1, 0, stream>>>(flag);
  *flag = 1;
  cudaStreamSynchronize(stream);
  cudaStreamDestroy(stream);
  cudaFreeHost(flag);
}

int waitsForWhatMayBeTheSameStream(const int *d, cudaStream_t first, cudaStream_t second) {
  int *h = pinned();
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, first);
  cudaStreamSynchronize(second);
  return *h;
}
int waitsForItsOwnOtherStream(const int *d, cudaStream_t first) {
  int *h = pinned();
  cudaStream_t second;
  cudaStreamCreate(&second);
  cudaMemcpyAsync(h, d, 4, cudaMemcpyDeviceToHost, first);
  cudaStreamSynchronize(second);
  return *h; // expect
}

struct Tally {
  int count;
  int sum;
};
__global__ void addUp(Tally *tally) { tally->sum = tally->count; }
int readsOtherMember() {
  auto *tally = reinterpret_cast<Tally *>(pinned());
  addUp<<<1, 1>>>(tally);
  return tally->count;
}
int readsWrittenMember() {
  auto *tally = reinterpret_cast<Tally *>(pinned());
  addUp<<<1, 1>>>(tally);
  return tally->sum; // expect
}

__global__ void doubleFirst(int *values, int n) {
  if (threadIdx.x < n)
    values[threadIdx.x] *= 2;
}
void fillsNextChunk(int n) {
  int *h;
  cudaMallocHost(&h, 2 * n * sizeof(int));
  doubleFirst<<<1, 256>>>(h, n);
  h[n] = 1;
  h[n - 1] = 1; // expect
}

Tally readsWholeStruct() {
  auto *tally = reinterpret_cast<Tally *>(pinned());
  addUp<<<1, 1>>>(tally);
  return *tally; // expect
}
__global__ void setAll(int *values, int value) { values[threadIdx.x] = value; }
int numberIsNoCount() {
  int *h = pinned();
  setAll<<<1, 2>>>(h, 1);
  return h[1]; // expect
}
