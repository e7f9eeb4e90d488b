// Stands in for the 4-bit floats.
#pragma once

#include "cuda_fp8.h"

typedef unsigned char __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

#ifdef __cplusplus
extern "C++" {
CUTIDY_TINY_FLOAT(__nv_fp4_e2m1, __nv_fp4_storage_t)
CUTIDY_TINY_FLOAT(__nv_fp4x2_e2m1, __nv_fp4x2_storage_t)
CUTIDY_TINY_FLOAT(__nv_fp4x4_e2m1, __nv_fp4x4_storage_t)
}
#endif
