// c10's streams, guards, allocator and error checks for CUDA.
#pragma once

#include "devices.h"

#include <cuda.h>
#include <cuda_runtime_api.h>

// PyTorch brings much of libcu++, which is slow to parse. Programs rely on it for this part.
#if defined(__CUDACC__) && __has_include(<cuda/__cmath/ceil_div.h>)
#include <cuda/__cmath/ceil_div.h>
#endif

namespace c10::cuda {
CUTIDY_FUNCTIONS(DeviceIndex, (), device_count, current_device)
void set_device(DeviceIndex device, bool force = false);
cudaError_t GetDevice(DeviceIndex *device);
cudaError_t SetDevice(DeviceIndex device, bool force = false);
cudaError_t MaybeSetDevice(DeviceIndex device);
DeviceIndex ExchangeDevice(DeviceIndex device);
DeviceIndex MaybeExchangeDevice(DeviceIndex device);
void device_synchronize();
void stream_synchronize(cudaStream_t stream);
void memcpy_and_sync(void *to, const void *from, int64_t bytes, cudaMemcpyKind kind,
                     cudaStream_t stream);
void c10_cuda_check_implementation(int32_t status, const char *file, const char *function,
                                   uint32_t line, bool with_device_assertions);

class CUDAStream {
  Stream stream_;

public:
  explicit CUDAStream(Stream stream);
  operator cudaStream_t() const;
  operator Stream() const;
  cudaStream_t stream() const;
  Stream unwrap() const;
  CUTIDY_CONST_METHODS(bool, (const CUDAStream &other), operator==, operator!=)
  Device device() const;
  DeviceIndex device_index() const;
  StreamId id() const;
  int priority() const;
  bool query() const;
  void synchronize() const;
};
CUTIDY_FUNCTIONS(CUDAStream, (DeviceIndex device = -1), getCurrentCUDAStream, getDefaultCUDAStream)
CUDAStream getStreamFromPool(bool isHighPriority = false, DeviceIndex device = -1);
CUDAStream getStreamFromPool(int priority, DeviceIndex device = -1);
CUDAStream getStreamFromExternal(cudaStream_t stream, DeviceIndex device);
void setCurrentCUDAStream(CUDAStream stream);
std::ostream &operator<<(std::ostream &out, const CUDAStream &stream);

struct CUDAGuard {
  CUTIDY_GUARD(CUDAGuard)
  explicit CUDAGuard(DeviceIndex index);
  explicit CUDAGuard(Device device);
  CUTIDY_FUNCTIONS(void, (Device device), set_device, reset_device)
  void set_index(DeviceIndex index);
  CUTIDY_CONST_METHODS(Device, (), original_device, current_device)
};
struct OptionalCUDAGuard {
  CUTIDY_GUARD(OptionalCUDAGuard)
  explicit OptionalCUDAGuard();
  explicit OptionalCUDAGuard(std::optional<Device> device);
  explicit OptionalCUDAGuard(std::optional<DeviceIndex> index);
  CUTIDY_FUNCTIONS(void, (Device device), set_device, reset_device)
  void set_index(DeviceIndex index);
  void reset();
  CUTIDY_CONST_METHODS(std::optional<Device>, (), original_device, current_device)
};
struct CUDAStreamGuard {
  CUTIDY_GUARD(CUDAStreamGuard)
  explicit CUDAStreamGuard(Stream stream);
  void reset_stream(Stream stream);
  CUTIDY_CONST_METHODS(CUDAStream, (), original_stream, current_stream)
  CUTIDY_CONST_METHODS(Device, (), original_device, current_device)
};
struct OptionalCUDAStreamGuard {
  CUTIDY_GUARD(OptionalCUDAStreamGuard)
  explicit OptionalCUDAStreamGuard();
  explicit OptionalCUDAStreamGuard(Stream stream);
  explicit OptionalCUDAStreamGuard(std::optional<Stream> stream);
  void reset_stream(Stream stream);
  void reset();
};
struct CUDAMultiStreamGuard {
  CUTIDY_GUARD(CUDAMultiStreamGuard)
  explicit CUDAMultiStreamGuard(ArrayRef<CUDAStream> streams);
};

enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();
struct CUDAStreamCaptureModeGuard {
  CUTIDY_GUARD(CUDAStreamCaptureModeGuard)
  CUDAStreamCaptureModeGuard(cudaStreamCaptureMode mode);
};

namespace CUDACachingAllocator {
class CUDAAllocator : public Allocator {
public:
  virtual void *raw_alloc(size_t bytes) = 0;
  virtual void *raw_alloc_with_stream(size_t bytes, cudaStream_t stream) = 0;
  virtual void raw_delete(void *memory) = 0;
  virtual void recordStream(const DataPtr &memory, CUDAStream stream) = 0;
};
CUDAAllocator *get();
void *raw_alloc(size_t bytes);
void *raw_alloc_with_stream(size_t bytes, cudaStream_t stream);
void raw_delete(void *memory);
void recordStream(const DataPtr &memory, CUDAStream stream);
void emptyCache(std::pair<unsigned long long, unsigned long long> pool = {0, 0});
} // namespace CUDACachingAllocator

namespace compat {
#define CUTIDY_OF(T)                                                                               \
  CUTIDY_FUNCTIONS(C10_HOST_DEVICE T, (T x), abs, exp, ceil, floor, log, log1p, sqrt, rsqrt, tan,  \
                   tanh)                                                                           \
  CUTIDY_FUNCTIONS(C10_HOST_DEVICE T, (T x, T y), max, min, pow, copysign)
CUTIDY_OF(float)
CUTIDY_OF(double)
#undef CUTIDY_OF
} // namespace compat
} // namespace c10::cuda

#define C10_CUDA_CHECK(call)                                                                       \
  do {                                                                                             \
    const cudaError_t __err = call;                                                                \
    c10::cuda::c10_cuda_check_implementation(static_cast<int32_t>(__err), __FILE__, __func__,      \
                                             __LINE__, true);                                      \
  } while (0)
#define C10_CUDA_CHECK_WARN(call)                                                                  \
  do {                                                                                             \
    const cudaError_t __err = call;                                                                \
    if (__err != cudaSuccess)                                                                      \
      TORCH_WARN(cudaGetErrorString(cudaGetLastError()))                                           \
  } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_CUDA_ERROR_HANDLED(call) call
#define C10_CUDA_IGNORE_ERROR(call) ((call) == cudaSuccess ? (void)0 : (void)cudaGetLastError())
#define C10_CUDA_CLEAR_ERROR() (void)cudaGetLastError()
#define C10_COMPILE_TIME_MAX_GPUS 16
