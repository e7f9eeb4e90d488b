// Device code: atomic operations.

#define CUTIDY_SCOPES(T, name, ...)                                                                \
  __device__ T name(T *at, __VA_ARGS__);                                                           \
  __device__ T name##_block(T *at, __VA_ARGS__);                                                   \
  __device__ T name##_system(T *at, __VA_ARGS__);
#define CUTIDY_INTEGER(T)                                                                          \
  CUTIDY_SCOPES(T, atomicAdd, T value)                                                             \
  CUTIDY_SCOPES(T, atomicExch, T value)                                                            \
  CUTIDY_SCOPES(T, atomicCAS, T expected, T value)
#define CUTIDY_ORDER_AND_BITS(T)                                                                   \
  CUTIDY_SCOPES(T, atomicMin, T value)                                                             \
  CUTIDY_SCOPES(T, atomicMax, T value)                                                             \
  CUTIDY_SCOPES(T, atomicAnd, T value)                                                             \
  CUTIDY_SCOPES(T, atomicOr, T value)                                                              \
  CUTIDY_SCOPES(T, atomicXor, T value)
CUTIDY_INTEGER(int)
CUTIDY_INTEGER(unsigned)
CUTIDY_INTEGER(unsigned long long)
CUTIDY_ORDER_AND_BITS(int)
CUTIDY_ORDER_AND_BITS(unsigned)
CUTIDY_ORDER_AND_BITS(long long)
CUTIDY_ORDER_AND_BITS(unsigned long long)
CUTIDY_SCOPES(int, atomicSub, int value)
CUTIDY_SCOPES(unsigned, atomicSub, unsigned value)
CUTIDY_SCOPES(unsigned, atomicInc, unsigned limit)
CUTIDY_SCOPES(unsigned, atomicDec, unsigned limit)
CUTIDY_SCOPES(float, atomicAdd, float value)
CUTIDY_SCOPES(float, atomicExch, float value)
CUTIDY_SCOPES(double, atomicAdd, double value)
__device__ unsigned short atomicCAS(unsigned short *at, unsigned short expected,
                                    unsigned short value);
#undef CUTIDY_ORDER_AND_BITS
#undef CUTIDY_INTEGER
#undef CUTIDY_SCOPES
