// Stands in for cuFFT's plans and transforms.
#pragma once
#define _CUFFT_H_

#include "cutidy_linkage.h"

#include <cuComplex.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

CUTIDY_BEGIN_C
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INVALID_DEVICE = 11,
  CUFFT_NO_WORKSPACE = 13,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_NOT_SUPPORTED = 16,
  CUFFT_MISSING_DEPENDENCY,
  CUFFT_NVRTC_FAILURE,
  CUFFT_NVJITLINK_FAILURE,
  CUFFT_NVSHMEM_FAILURE
} cufftResult;
typedef enum cufftType_t {
  CUFFT_C2C = 41,
  CUFFT_R2C,
  CUFFT_C2R = 44,
  CUFFT_Z2Z = 105,
  CUFFT_D2Z,
  CUFFT_Z2D = 108
} cufftType;

#define CUTIDY_PLAN(shape, ...)                                                                    \
  cufftResult cufftPlan##shape(cufftHandle *plan, __VA_ARGS__);                                    \
  cufftResult cufftMakePlan##shape(cufftHandle plan, __VA_ARGS__, size_t *scratchBytes);           \
  cufftResult cufftGetSize##shape(cufftHandle plan, __VA_ARGS__, size_t *scratchBytes);            \
  cufftResult cufftEstimate##shape(__VA_ARGS__, size_t *scratchBytes);
CUTIDY_PLAN(1d, int x, cufftType type, int batches)
CUTIDY_PLAN(2d, int x, int y, cufftType type)
CUTIDY_PLAN(3d, int x, int y, int z, cufftType type)
CUTIDY_PLAN(Many, int rank, int *sizes, int *inSizes, int inStep, int inDistance, int *outSizes,
            int outStep, int outDistance, cufftType type, int batches)
#undef CUTIDY_PLAN
cufftResult cufftCreate(cufftHandle *plan);
cufftResult cufftDestroy(cufftHandle plan);
cufftResult cufftGetSize(cufftHandle plan, size_t *scratchBytes);
cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream);
cufftResult cufftSetAutoAllocation(cufftHandle plan, int enabled);
cufftResult cufftSetWorkArea(cufftHandle plan, void *scratch);

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction);
cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out);
cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out);
cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction);
cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out);
cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out);
CUTIDY_END_C
