// ATen's handles, events and random numbers for CUDA.
#pragma once

#include "aten.h"
#include "c10_cuda.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_runtime.h>

struct cusparseContext;
struct cusolverDnContext;

namespace at {
struct PhiloxCudaState {
  union Payload {
    uint64_t val;
    int64_t *ptr;
  };
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t seed, uint64_t offset);
  Payload seed_{}, offset_{};
  uint64_t offset_intragraph_ = 0;
  bool captured_ = false;
};
struct CUDAGeneratorImpl : GeneratorImpl {
  PhiloxCudaState philox_cuda_state(uint64_t increment);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t increment);
  uint64_t current_seed() const;
  void set_current_seed(uint64_t seed);
};

namespace cuda {
int64_t getNumGPUs();
bool is_available();
int warp_size();
cudaDeviceProp *getCurrentDeviceProperties();
cudaDeviceProp *getDeviceProperties(DeviceIndex device);
bool canDeviceAccessPeer(DeviceIndex device, DeviceIndex peer);
Allocator *getCUDADeviceAllocator();
cublasHandle_t getCurrentCUDABlasHandle();
cublasLtHandle_t getCurrentCUDABlasLtHandle();
cusparseContext *getCurrentCUDASparseHandle();
cusolverDnContext *getCurrentCUDASolverDnHandle();
CaptureStatus currentStreamCaptureStatus();
bool check_device(ArrayRef<Tensor> tensors);
template <class T>
cudaDataType getCudaDataType();
cudaDataType ScalarTypeToCudaDataType(const ScalarType &type);

struct CUDAEvent {
  CUDAEvent();
  CUDAEvent(unsigned flags);
  CUDAEvent(CUDAEvent &&other);
  CUDAEvent &operator=(CUDAEvent &&other);
  ~CUDAEvent();
  operator cudaEvent_t() const;
  cudaEvent_t event() const;
  void record();
  CUTIDY_FUNCTIONS(void, (const CUDAStream &stream), record, recordOnce, block)
  CUTIDY_CONST_METHODS(bool, (), query, isCreated)
  void synchronize() const;
  float elapsed_time(const CUDAEvent &end) const;
};

struct CUDAGraph {
  CUDAGraph(bool keep_graph = false);
  void capture_begin(std::pair<unsigned long long, unsigned long long> pool = {0, 0},
                     cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal);
  CUTIDY_FUNCTIONS(void, (), capture_end, replay, reset)
};

namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex device = -1);
Generator createCUDAGenerator(DeviceIndex device = -1);
} // namespace detail
namespace philox {
C10_HOST_DEVICE std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState state);
}

namespace blas {
const char *_cublasGetErrorEnum(cublasStatus_t status);
template <class T, class Result = T>
void gemm(char transa, char transb, int64_t m, int64_t n, int64_t k, opmath_type<T> alpha,
          const T *a, int64_t lda, const T *b, int64_t ldb, opmath_type<T> beta, Result *c,
          int64_t ldc);
} // namespace blas
} // namespace cuda
} // namespace at

#define AT_CUDA_CHECK(call) C10_CUDA_CHECK(call)
// Each of these libraries has 0 for success.
#define CUTIDY_LIBRARY_CHECK(call) AT_ASSERT((call) == 0)
#define AT_CUDA_DRIVER_CHECK(call) CUTIDY_LIBRARY_CHECK(call)
#define AT_CUDA_NVRTC_CHECK(call) CUTIDY_LIBRARY_CHECK(call)
#define AT_CUDNN_CHECK(call, ...) CUTIDY_LIBRARY_CHECK(call)
#define TORCH_CUDABLAS_CHECK(call) CUTIDY_LIBRARY_CHECK(call)
#define TORCH_CUDASPARSE_CHECK(call) CUTIDY_LIBRARY_CHECK(call)
#define TORCH_CUSOLVER_CHECK(call) CUTIDY_LIBRARY_CHECK(call)
