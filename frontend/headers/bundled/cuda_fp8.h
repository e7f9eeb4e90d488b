// Stands in for the 8-bit floats.
#pragma once

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;

#ifdef __cplusplus
#define CUTIDY_BYTE_FLOAT(name)                                                                    \
  struct name {                                                                                    \
    name() = default;                                                                              \
    template <class Number>                                                                        \
    __host__ __device__ explicit name(Number value);                                               \
    template <class Number>                                                                        \
    __host__ __device__ explicit operator Number() const;                                          \
    __nv_fp8_storage_t __x;                                                                        \
  };
extern "C++" {
CUTIDY_BYTE_FLOAT(__nv_fp8_e4m3)
CUTIDY_BYTE_FLOAT(__nv_fp8_e5m2)
}
#undef CUTIDY_BYTE_FLOAT
#endif
