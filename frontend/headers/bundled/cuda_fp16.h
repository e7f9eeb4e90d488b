// Stands in for half precision, which only C++ has.
#pragma once
#define __CUDA_FP16_H__

#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" {
#define __CUDA_FP16_TYPES_EXIST__
#define CUTIDY_ONE __half
#define CUTIDY_PAIR __half2
#define CUTIDY_RAW __half_raw
#define CUTIDY_NAME(before, after) before##half##after
#include "device/narrow_float.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
__host__ __device__ __half2 __half2half2(__half both);
}
#endif
