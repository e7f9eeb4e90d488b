#include <cublas_v2.h>
#include <cuda.h>

#include <omp.h>
#include <pthread.h>
#include <thread>

__global__ void step(int *state) { ++*state; }
__global__ void idle() {}

struct OnDevice {
  int previous;
  explicit OnDevice(int device) {
    cudaGetDevice(&previous);
    cudaSetDevice(device);
  }
  ~OnDevice() { cudaSetDevice(previous); }
};

struct Lane {
  cudaStream_t stream;
  cudaEvent_t event;
  explicit Lane(int device) {
    const OnDevice there(device);
    cudaStreamCreate(&stream);
    cudaEventCreate(&event);
  }
  ~Lane() {
    cudaEventDestroy(event);
    cudaStreamDestroy(stream);
  }
};

void launchesElsewhere() {
  cudaSetDevice(0);
  Lane far(1);
  idle<<<1, 1, 0, far.stream>>>(); // expect: cuda-wrong-device
}
void launchesThere() {
  cudaSetDevice(0);
  Lane far(1);
  const OnDevice there(1);
  idle<<<1, 1, 0, far.stream>>>();
}
void callerMayHaveChosen() {
  Lane far(1);
  idle<<<1, 1, 0, far.stream>>>();
}
void recordsElsewhere() {
  Lane near(0), far(1);
  cudaEventRecord(near.event, far.stream); // expect: cuda-wrong-device
}
void timesAcross(float *time) {
  Lane near(0), far(1);
  cudaEventElapsedTime(time, near.event, far.event); // expect: cuda-wrong-device
}
void whatIsAllowed(int *to, const int *from) {
  cudaSetDevice(0);
  Lane near(0), far(1);
  cudaMemcpyAsync(to, from, 4, cudaMemcpyDefault, far.stream);
  cudaEventRecord(far.event, far.stream);
  cudaStreamWaitEvent(near.stream, far.event);
  cudaStreamSynchronize(far.stream);
}
void handleElsewhere(float *x, float *y) {
  cublasHandle_t blas;
  cudaSetDevice(0);
  cublasCreate(&blas);
  cublasScopy(blas, 8, x, 1, y, 1);
  cudaSetDevice(1);
  cublasScopy(blas, 8, x, 1, y, 1); // expect: cuda-wrong-device
  cublasDestroy(blas);
}
void workerStartsOnZero() {
  cudaSetDevice(1);
  Lane own(1);
  std::thread([&] { idle<<<1, 1, 0, own.stream>>>(); }).join(); // expect: cuda-wrong-device
}
void workerChooses() {
  Lane own(1);
  std::thread([&](int device) {
    cudaSetDevice(device);
    idle<<<1, 1, 0, own.stream>>>();
  }, 1).join();
}

#define EACH_DEVICE(count) for (int i = 0; i < (count); ++i)
void makeStreams(cudaStream_t *streams, int count) {
  EACH_DEVICE(count) {
    cudaSetDevice(i);
    cudaStreamCreate(&streams[i]);
  }
}
void staysOnLastDevice(cudaStream_t *streams) {
  int count;
  cudaGetDeviceCount(&count);
  makeStreams(streams, count);
  EACH_DEVICE(count) idle<<<1, 1, 0, streams[i]>>>(); // expect: cuda-wrong-device
}
void visitsEachDevice(cudaStream_t *streams) {
  int count;
  cudaGetDeviceCount(&count);
  makeStreams(streams, count);
  EACH_DEVICE(count) {
    cudaSetDevice(i);
    idle<<<1, 1, 0, streams[i]>>>();
  }
  idle<<<1, 1, 0, streams[count - 1]>>>();
}
void hasOnlyOneDevice(cudaStream_t *streams, int count) {
  makeStreams(streams, count);
  if (count == 1)
    idle<<<1, 1, 0, streams[0]>>>();
}

void launchesOnEachThreadsDevice() {
  Lane own(0);
#pragma omp parallel
  cudaSetDevice(omp_get_thread_num());
  idle<<<1, 1, 0, own.stream>>>();
}
void loopsInParallel(int count) {
  Lane own(0);
#pragma omp parallel for
  for (int i = 0; i < count; ++i)
    cudaSetDevice(i);
  idle<<<1, 1, 0, own.stream>>>();
}
static void *work(void *job) { return job; }
void keepsDeviceInJob() {
  int job = 0;
  pthread_t worker;
  pthread_create(&worker, nullptr, work, &job);
  Lane own(0);
  cudaSetDevice(job);
  idle<<<1, 1, 0, own.stream>>>();
}

int main() {
  int *state;
  cudaMalloc(&state, sizeof(int));
  cudaMemset(state, 0, sizeof(int));
  step<<<1, 1>>>(state);
  cudaSetDevice(1);
  step<<<1, 1>>>(state); // expect: cuda-wrong-device
  cudaFree(state);
}

void recordsInOtherContext() {
  CUcontext first, second;
  cudaEvent_t event;
  cudaStream_t stream;
  cuCtxCreate(&first, nullptr, 0, 0);
  cudaEventCreate(&event);
  cuCtxCreate(&second, nullptr, 0, 0);
  cudaStreamCreate(&stream);
  cudaEventRecord(event, stream); // expect
  cuCtxDestroy(second);
  cuCtxDestroy(first);
}
void recordsInOwnContext() {
  CUcontext first, second;
  cudaEvent_t event;
  cudaStream_t stream;
  cuCtxCreate(&first, nullptr, 0, 0);
  cudaEventCreate(&event);
  cuCtxCreate(&second, nullptr, 0, 0);
  cuCtxSetCurrent(first);
  cudaStreamCreate(&stream);
  cudaEventRecord(event, stream);
  cuCtxDestroy(second);
  cuCtxDestroy(first);
}
void contextsMayBeOne(CUcontext first, CUcontext second) {
  cudaEvent_t event;
  cudaStream_t stream;
  cuCtxSetCurrent(first);
  cudaEventCreate(&event);
  cuCtxSetCurrent(second);
  cudaStreamCreate(&stream);
  cudaEventRecord(event, stream);
  cudaStreamDestroy(stream);
  cudaEventDestroy(event);
}

void threadForEachOfTwo() {
  cudaStream_t first, second;
  cudaSetDevice(0);
  cudaStreamCreate(&first);
  cudaSetDevice(1);
  cudaStreamCreate(&second);
  const int thread = omp_get_thread_num();
  cudaSetDevice(thread);
  if (thread == 0)
    idle<<<1, 1, 0, first>>>();
  else
    idle<<<1, 1, 0, second>>>();
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
}
void allThreadsShareStream() {
  cudaStream_t only;
  cudaSetDevice(1);
  cudaStreamCreate(&only);
  cudaSetDevice(omp_get_thread_num());
  idle<<<1, 1, 0, only>>>(); // expect
  cudaStreamDestroy(only);
}

void deviceFromCommandLine(char **arguments) {
  cudaStream_t early;
  cudaSetDevice(0);
  cudaStreamCreate(&early);
  cudaSetDevice(atoi(arguments[1]));
  idle<<<1, 1, 0, early>>>(); // expect
  cudaStreamDestroy(early);
}
void countTakenForDevice(char **arguments, int **buffer) {
  cudaStream_t early;
  cudaSetDevice(0);
  cudaStreamCreate(&early);
  const int count = atoi(arguments[1]);
  cudaMalloc(buffer, count * sizeof(int));
  cudaSetDevice(count);
  idle<<<1, 1, 0, early>>>();
  cudaStreamDestroy(early);
}
