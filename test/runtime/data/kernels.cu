// Mistakes that need a real GPU to show.

#include "../../../include/cutidy/reduction.h"
#include "scenario.h"

#include <cmath>
#include <cublas_v2.h>
#include <cuda.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

struct View {
  int count;
  int *values;
};

__global__ void store(int *values, bool really = true) {
  if (really)
    values[threadIdx.x] = 7;
}

__global__ void storeInView(View view) {
  view.values[0] = view.count;
}

__global__ void storeThroughView(const View *view) {
  view->values[0] = view->count;
}

template <class T>
__global__ void addUp(const T *values, size_t count, T *total) {
  T partial = 0;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    partial += values[i];
  atomicAdd(total, partial);
}

template <class T>
T *uploaded(const std::vector<T> &values) {
  T *copy = onDevice<T>(values.size());
  cudaMemcpy(copy, values.data(), values.size() * sizeof(T), up);
  return copy;
}

SCENARIO(hostPointerFollowed) {
  store<<<1, 1>>>(onHeap(4), bad); // expect: cuda-host-pointer-on-device
  cudaDeviceSynchronize();
  cudaDeviceSynchronize();
}

SCENARIO(hostPointerInStruct) {
  int local = 0;
  storeInView<<<1, 1>>>({1, bad ? &local : onDevice(1)}); // expect: cuda-host-pointer-on-device
  cudaDeviceSynchronize();
}

SCENARIO(hostPointerInCopiedStruct) {
  View view{1, onHeap(1)}, *copy = onDevice<View>(1);
  int *values = onDevice(1);
  cudaMemcpy(copy, &view, sizeof view, up);
  if (!bad)
    cudaMemcpy(&copy->values, &values, sizeof values, up);
  storeThroughView<<<1, 1>>>(copy); // expect: cuda-host-pointer-on-device
  cudaDeviceSynchronize();
}

SCENARIO(addressOfPointerInLaunch) {
  int *values = onDevice(1);
  store<<<1, 1>>>(bad ? reinterpret_cast<int *>(&values) : values); // expect: cuda-address-of-pointer
  cudaDeviceSynchronize();
}

SCENARIO(launchAfterFree) {
  int *values = onDevice(4), *other = onDevice(4);
  cudaFree(bad ? values : other);
  store<<<1, 1>>>(values); // expect: cuda-use-after-free
  cudaDeviceSynchronize();
}

SCENARIO(unexplainedFault) {
  store<<<1, 1>>>(nullptr, bad);
  cudaDeviceSynchronize(); // expect: cuda-api-error
  cudaFree(nullptr);
}

SCENARIO(kernelWroteTheOtherBuffer) {
  int *first = nullptr, *second = nullptr, result = 0;
  cudaMalloc(&first, 4);
  cudaMalloc(&second, 4);
  store<<<1, 1>>>(bad ? first : second);
  cudaMemcpy(&result, second, 4, down); // expect: cuda-uninitialized-read
}

SCENARIO(driverCopy) {
  CUcontext context;
  CUdeviceptr values;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  cuMemAlloc(&values, 64);
  cuMemsetD32(values, 1, bad ? 64 : 16); // expect: cuda-buffer-overflow
  cuMemFree(values);
}

SCENARIO(volumeCopy) {
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(40, 3, 2));
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(onHeap<char>(40 * 3 * (bad ? 1 : 2)), 40, 40, 3);
  copy.dstPtr = volume;
  copy.extent = make_cudaExtent(40, 3, 2);
  copy.kind = up;
  cudaMemcpy3D(&copy); // expect: cuda-buffer-overflow
}

SCENARIO(capturedGraph) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  int *values = nullptr, *temporary = nullptr, result = 0;
  cudaMalloc(&values, 4);
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMallocAsync(&temporary, 4, stream);
  store<<<1, 1, 0, stream>>>(temporary);
  cudaMemcpyAsync(values, temporary, 4, cudaMemcpyDeviceToDevice, stream);
  cutidy::checkSum(temporary, 1, values);
  cudaFreeAsync(temporary, stream);
  ASSURE(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, stream);
  cudaGraphLaunch(runnable, stream);
  cudaMemcpy(&result, values, 4, down);
  ASSURE(result == 7);
  cudaMemset(values, 0, bad ? 8 : 4); // expect: cuda-buffer-overflow
}

SCENARIO(twoContexts) {
  CUcontext first, second;
  CUdeviceptr inFirst, inSecond;
  int count = 0;
  cuInit(0);
  cuDeviceGetCount(&count);
  cuCtxCreate(&first, nullptr, 0, 0);
  cuMemAlloc(&inFirst, 64);
  cuCtxCreate(&second, nullptr, 0, count - 1);
  cuMemAlloc(&inSecond, 64);
  cuCtxDestroy(second);
  cuCtxSetCurrent(first);
  cuMemsetD8(bad ? inSecond : inFirst, 0, 64); // expect: cuda-use-after-free
}

SCENARIO(callInForkedChild) {
  onDevice(1);
  if (fork() == 0) {
    if (bad)
      cudaDeviceSynchronize(); // expect: cuda-call-context
    _exit(0);
  }
  wait(nullptr);
}

SCENARIO(leadingDimension) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  float one = 1, *a = onDevice<float>(32), *b = onDevice<float>(32), *c = onDevice<float>(16);
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, 4, 4, 8, &one, a, bad ? 4 : 8, b, 8, &one, c, 4); // expect: cuda-pitch
  cublasDestroy(blas);
}

SCENARIO(cublasReductions) {
  cublasHandle_t blas;
  cublasCreate(&blas);
  std::vector<float> floats(100000);
  for (size_t i = 0; i < floats.size(); ++i)
    floats[i] = std::sin(i) * 100;
  float *x = uploaded(floats), single = 0;
  double *y = uploaded(std::vector<double>(floats.begin(), floats.end())), *result = onDevice<double>(1);
  cublasSasum(blas, 50000, x, 2, &single);
  cublasSnrm2(blas, 100000, x, 1, &single);
  cublasSdot(blas, 33333, x, 3, x + 1, 1, &single);
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
  cublasDasum(blas, 100000, y, 1, result);
  cublasDdot(blas, 99999, y, 1, y + 1, 1, result);
  cublasDnrm2(blas, 100000, y, bad ? 2 : 1, y); // expect: cuda-buffer-overflow
  cublasDestroy(blas);
}

SCENARIO(hundredMillionOnes) {
  // One thread's float stops growing at 2^24.
  const size_t count = 100000000;
  float *values = uploaded(std::vector<float>(count, 1.0f)), *total = onDevice<float>(1);
  addUp<<<bad ? 1 : 256, bad ? 4 : 256>>>(values, count, total);
  cutidy::checkSum(values, count, total); // expect: cuda-wrong-reduction
}

SCENARIO(sumWithNan) {
  std::vector<double> values(1000, 1.0);
  values.back() = NAN;
  double *total = onDevice<double>(1);
  addUp<<<4, 64>>>(uploaded(values), bad ? 999 : 1000, total);
  cutidy::checkSum(values.data(), values.size(), total); // expect: cuda-wrong-reduction
}

SCENARIO(sumThatCancels) {
  std::vector<float> values(4096);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = (i % 2 ? -1e8f : 1e8f) + i % 5 * 8;
  float *total = onDevice<float>(1);
  addUp<<<4, 64>>>(uploaded(values), bad ? 4095 : 4096, total);
  cutidy::checkSum(values.data(), values.size(), total); // expect: cuda-wrong-reduction
}
