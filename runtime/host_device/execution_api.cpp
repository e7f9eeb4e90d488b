// The runtime API's devices, streams, events and launches. A launch is checked and then dropped.

#include "contracts/launch_limits.h"
#include "runtime/calls/api.h"
#include "runtime/host_device/state.h"

#include <cuda_runtime_api.h>

#include <atomic>
#include <utility>

namespace cutidy::runtime::host {

State &state() {
  static auto &all = *new State;
  return all;
}

cudaError_t &lastError() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  size_t sharedBytes = 0;
  cudaStream_t stream = nullptr;
};

thread_local Configuration pending;

template <class... Arguments>
cudaError_t succeed(const char *name, const Arguments &...arguments) {
  return traced(name, [](State & /*all*/) { return cudaSuccess; }, arguments...);
}

template <class T>
cudaError_t answer(const char *name, T *out, T value) {
  *out = value;
  return succeed(name);
}

/// Starts above the handles that name the default streams, such as `cudaStreamLegacy` (1).
std::atomic<Address> lastHandle = 16;

template <class Handle>
cudaError_t create(const char *name, Handle *out, unsigned flags = 0) {
  *out = static_cast<Handle>(pointerTo(++lastHandle));
  return succeed(name, out, flags);
}

cudaError_t launch(const void *kernel, Configuration given, void **arguments) {
  auto &[grid, block, sharedBytes, stream] = given;
  const bool broken =
      contracts::brokenLaunchLimit({grid.x, grid.y, grid.z}, {block.x, block.y, block.z}) ||
      sharedBytes > contracts::mostSharedBytesByDefault;
  const cudaError_t status = broken ? cudaErrorInvalidValue : cudaSuccess;
  if (broken)
    lastError() = status;
  std::unique_lock lock(state().mutex);
  const char *name = state().kernels[kernel];
  lock.unlock();
  const auto packed =
      pack(kernel, grid, block, static_cast<unsigned>(sharedBytes), stream, arguments);
  cutidyEnterCall("cuLaunchKernel", packed.data());
  cutidyLeaveCall("cuLaunchKernel", packed.data(), status, name);
  return status;
}

} // namespace

// The names with underscores are those that nvcc's generated code calls.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void **__cudaRegisterFatBinary(void * /*image*/) {
  static void *handle = nullptr;
  return &handle;
}

void __cudaRegisterFatBinaryEnd(void ** /*handle*/) {}

void __cudaUnregisterFatBinary(void ** /*handle*/) {}

void __cudaRegisterFunction(void ** /*handle*/, const char *standIn, char * /*function*/,
                            const char *name) {
  const std::scoped_lock lock(state().mutex);
  state().kernels[standIn] = name;
}

void __cudaRegisterVar(void ** /*handle*/, const char *standIn, char * /*address*/,
                       const char * /*name*/, int /*isExtern*/, size_t size) {
  const std::scoped_lock lock(state().mutex);
  state().symbols[standIn] = {size};
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  pending = {grid, block, sharedBytes, stream};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes,
                                       cudaStream_t *stream) {
  std::tie(*grid, *block, *sharedBytes, *stream) =
      std::tie(pending.grid, pending.block, pending.sharedBytes, pending.stream);
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void **kernel, const void *standIn) {
  *kernel = standIn;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                               size_t sharedBytes, cudaStream_t stream) {
  return launch(kernel, {grid, block, sharedBytes, stream}, arguments);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return launch(kernel, {grid, block, sharedBytes, stream}, arguments);
}

cudaError_t cudaGetLastError() {
  return std::exchange(lastError(), cudaSuccess);
}

cudaError_t cudaPeekAtLastError() {
  return lastError();
}

const char *cudaGetErrorName(cudaError_t status) {
  static auto &names = *new std::map<int, std::string>;
  const std::scoped_lock lock(state().mutex);
  return names.try_emplace(status, statusName(status, false)).first->second.c_str();
}

const char *cudaGetErrorString(cudaError_t status) {
  return cudaGetErrorName(status);
}

cudaError_t cudaGetDeviceCount(int *count) {
  return answer(__func__, count, 1);
}

cudaError_t cudaGetDevice(int *device) {
  return answer(__func__, device, 0);
}

cudaError_t cudaSetDevice(int device) {
  return traced(__func__, [&](State & /*all*/) {
    return device == 0 ? cudaSuccess : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceSynchronize() {
  return succeed(__func__);
}

cudaError_t cudaDeviceReset() {
  return traced(__func__, [](State &all) {
    cutidyResetDevice();
    all.device.reset();
    for (auto &[standIn, symbol] : all.symbols)
      symbol.onDevice = nullptr;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return create(__func__, stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return create(__func__, stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return succeed(__func__, stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return succeed(__func__, stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return succeed(__func__, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return succeed(__func__, stream, event);
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return create(__func__, event);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned /*flags*/) {
  return create(__func__, event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return succeed(__func__, event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return succeed(__func__, event, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return succeed(__func__, event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return succeed(__func__, event);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t /*start*/, cudaEvent_t /*end*/) {
  return answer(__func__, milliseconds, 0.0F);
}

} // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace cutidy::runtime::host
