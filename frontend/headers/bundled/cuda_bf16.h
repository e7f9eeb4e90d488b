// Stands in for bfloat16, which only C++ has.
#pragma once
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#ifdef __cplusplus
extern "C++" {
#define __CUDA_BF16_TYPES_EXIST__
#define CUTIDY_ONE __nv_bfloat16
#define CUTIDY_PAIR __nv_bfloat162
#define CUTIDY_RAW __nv_bfloat16_raw
#define CUTIDY_NAME(before, after) before##bfloat16##after
#include "device/narrow_float.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
__host__ __device__ __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 both);
}
#endif
