// Stands in for the 8-bit floats.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;

#ifdef __cplusplus
#define CUTIDY_TINY_FLOAT(name, Storage)                                                           \
  struct name {                                                                                    \
    name() = default;                                                                              \
    template <class Number>                                                                        \
    __host__ __device__ explicit name(Number value);                                               \
    template <class Number>                                                                        \
    __host__ __device__ explicit operator Number() const;                                          \
    Storage __x;                                                                                   \
  };
extern "C++" {
CUTIDY_TINY_FLOAT(__nv_fp8_e4m3, __nv_fp8_storage_t)
CUTIDY_TINY_FLOAT(__nv_fp8_e5m2, __nv_fp8_storage_t)
__host__ __device__ __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t exponent);
}
#endif
