// Stands in for cuBLAS: its handle, transfers, and the commoner routines.
#pragma once
#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 130000

#include "cutidy_linkage.h"

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

#include <stdint.h>

CUTIDY_BEGIN_C
typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_HERMITAN = 2,
  CUBLAS_OP_CONJG
} cublasOperation_t;
typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void *data, size_t bytes);
cublasStatus_t cublasLoggerConfigure(int enabled, int toOutput, int toErrors, const char *path);

#define CUTIDY_SETTING(name, T)                                                                    \
  cublasStatus_t cublasSet##name(cublasHandle_t, T);                                               \
  cublasStatus_t cublasGet##name(cublasHandle_t, T *);
CUTIDY_SETTING(Stream, cudaStream_t)
CUTIDY_SETTING(PointerMode, cublasPointerMode_t)
CUTIDY_SETTING(AtomicsMode, cublasAtomicsMode_t)
CUTIDY_SETTING(MathMode, cublasMath_t)
#undef CUTIDY_SETTING

#define CUTIDY_TRANSFER(name, ...)                                                                 \
  cublasStatus_t name(__VA_ARGS__, int elementBytes, const void *from, int, void *to, int);        \
  cublasStatus_t name##Async(__VA_ARGS__, int elementBytes, const void *from, int, void *to, int,  \
                             cudaStream_t);
CUTIDY_TRANSFER(cublasSetVector, int count)
CUTIDY_TRANSFER(cublasGetVector, int count)
CUTIDY_TRANSFER(cublasSetMatrix, int rows, int columns)
CUTIDY_TRANSFER(cublasGetMatrix, int rows, int columns)
#undef CUTIDY_TRANSFER

#include "cublas/routines.h"
CUTIDY_END_C

#ifdef __cplusplus
// C++ may still name the type of the computation as a type of data.
extern "C++" {
cublasStatus_t cublasGemmEx(cublasHandle_t, CUTIDY_PRODUCT, const void *alpha,
                            CUTIDY_ANY(const void *), CUTIDY_ANY(const void *), const void *beta,
                            CUTIDY_ANY(void *), cudaDataType, cublasGemmAlgo_t);
cublasStatus_t cublasGemmBatchedEx(cublasHandle_t, CUTIDY_PRODUCT, const void *alpha,
                                   CUTIDY_ANY(const void *const *), CUTIDY_ANY(const void *const *),
                                   const void *beta, CUTIDY_ANY(void *const *), int batches,
                                   cudaDataType, cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t, CUTIDY_PRODUCT, const void *alpha,
                                          CUTIDY_ANY(const void *), long long,
                                          CUTIDY_ANY(const void *), long long, const void *beta,
                                          CUTIDY_ANY(void *), long long, int batches, cudaDataType,
                                          cublasGemmAlgo_t);
}
#endif
