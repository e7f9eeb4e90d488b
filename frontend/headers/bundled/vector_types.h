// The short vectors, and dim3.
#pragma once
#define __VECTOR_TYPES_H__

#include "crt/host_defines.h"

#define CUTIDY_STRUCT(name, alignment, ...)                                                        \
  typedef struct __attribute__((aligned(alignment))) name {                                        \
    __VA_ARGS__;                                                                                   \
  } name;
#define CUTIDY_VECTORS(name, T)                                                                    \
  CUTIDY_STRUCT(name##1, sizeof(T), T x)                                                           \
  CUTIDY_STRUCT(name##2, 2 * sizeof(T), T x, y)                                                    \
  CUTIDY_STRUCT(name##3, sizeof(T), T x, y, z)                                                     \
  CUTIDY_STRUCT(name##4, sizeof(T) > 4 ? 16 : 4 * sizeof(T), T x, y, z, w)
#define CUTIDY_WIDE_VECTORS(name, T)                                                               \
  CUTIDY_VECTORS(name, T)                                                                          \
  CUTIDY_STRUCT(name##4_16a, 16, T x, y, z, w)                                                     \
  CUTIDY_STRUCT(name##4_32a, 32, T x, y, z, w)
CUTIDY_VECTORS(char, signed char)
CUTIDY_VECTORS(uchar, unsigned char)
CUTIDY_VECTORS(short, short)
CUTIDY_VECTORS(ushort, unsigned short)
CUTIDY_VECTORS(int, int)
CUTIDY_VECTORS(uint, unsigned)
CUTIDY_VECTORS(float, float)
CUTIDY_WIDE_VECTORS(long, long)
CUTIDY_WIDE_VECTORS(ulong, unsigned long)
CUTIDY_WIDE_VECTORS(longlong, long long)
CUTIDY_WIDE_VECTORS(ulonglong, unsigned long long)
CUTIDY_WIDE_VECTORS(double, double)
#undef CUTIDY_WIDE_VECTORS
#undef CUTIDY_VECTORS
#undef CUTIDY_STRUCT

// The bodies are constexpr so that they are parsed: launch shapes are read through them.
#if defined(__cplusplus) && __cplusplus >= 201103L
#define CUTIDY_METHOD __host__ __device__ constexpr
#else
#define CUTIDY_METHOD __host__ __device__
#endif
typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  CUTIDY_METHOD dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  CUTIDY_METHOD dim3(uint3 shape) : x(shape.x), y(shape.y), z(shape.z) {}
#if __cplusplus >= 201103L
  CUTIDY_METHOD operator uint3() const { return {x, y, z}; }
#endif
#endif
} dim3;
#undef CUTIDY_METHOD
