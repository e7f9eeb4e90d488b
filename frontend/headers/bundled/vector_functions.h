// make_float4 and its kin.
#pragma once
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define CUTIDY_MAKER(name, parameters, ...)                                                        \
  static __inline__ __host__ __device__ name make_##name parameters {                              \
    name made = {__VA_ARGS__};                                                                     \
    return made;                                                                                   \
  }
#define CUTIDY_MAKERS(name, T)                                                                     \
  CUTIDY_MAKER(name##1, (T x), x)                                                                  \
  CUTIDY_MAKER(name##2, (T x, T y), x, y)                                                          \
  CUTIDY_MAKER(name##3, (T x, T y, T z), x, y, z)                                                  \
  CUTIDY_MAKER(name##4, (T x, T y, T z, T w), x, y, z, w)
#define CUTIDY_WIDE_MAKERS(name, T)                                                                \
  CUTIDY_MAKERS(name, T)                                                                           \
  CUTIDY_MAKER(name##4_16a, (T x, T y, T z, T w), x, y, z, w)                                      \
  CUTIDY_MAKER(name##4_32a, (T x, T y, T z, T w), x, y, z, w)
CUTIDY_MAKERS(char, signed char)
CUTIDY_MAKERS(uchar, unsigned char)
CUTIDY_MAKERS(short, short)
CUTIDY_MAKERS(ushort, unsigned short)
CUTIDY_MAKERS(int, int)
CUTIDY_MAKERS(uint, unsigned)
CUTIDY_MAKERS(float, float)
CUTIDY_WIDE_MAKERS(long, long)
CUTIDY_WIDE_MAKERS(ulong, unsigned long)
CUTIDY_WIDE_MAKERS(longlong, long long)
CUTIDY_WIDE_MAKERS(ulonglong, unsigned long long)
CUTIDY_WIDE_MAKERS(double, double)
#undef CUTIDY_WIDE_MAKERS
#undef CUTIDY_MAKERS
#undef CUTIDY_MAKER
