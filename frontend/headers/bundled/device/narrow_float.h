// What half precision and bfloat16 have in common. The header that includes this names the types,
// as CUTIDY_ONE, CUTIDY_PAIR and CUTIDY_RAW, and has CUTIDY_NAME put its word into a name.

#define CUTIDY_ANYWHERE __host__ __device__

typedef struct __align__(2) {
  unsigned short x;
} CUTIDY_RAW;

struct __align__(2) CUTIDY_ONE {
  CUTIDY_ONE() = default;
  // The constraint keeps out pointers and vectors.
  template <class Number, class = decltype(static_cast<double>(Number()))>
  CUTIDY_ANYWHERE CUTIDY_ONE(Number value);
  CUTIDY_ANYWHERE CUTIDY_ONE(const CUTIDY_RAW &raw);
  CUTIDY_ANYWHERE operator float() const;
  CUTIDY_ANYWHERE operator CUTIDY_RAW() const;

protected:
  unsigned short __x;
};

struct __align__(4) CUTIDY_PAIR {
  CUTIDY_PAIR() = default;
  CUTIDY_ANYWHERE CUTIDY_PAIR(const CUTIDY_ONE &low, const CUTIDY_ONE &high);

  CUTIDY_ONE x, y;
};

// As templates, these yield to the ones that a program defines for older devices.
#define CUTIDY_OPERATORS(T, op, assigning)                                                         \
  template <class = void>                                                                          \
  CUTIDY_ANYWHERE T operator op(const T &a, const T &b);                                           \
  template <class = void>                                                                          \
  CUTIDY_ANYWHERE T &operator assigning(T &a, const T &b);
#define CUTIDY_ARITHMETIC(T, Truth, two)                                                           \
  CUTIDY_OPERATORS(T, +, +=)                                                                       \
  CUTIDY_OPERATORS(T, -, -=)                                                                       \
  CUTIDY_OPERATORS(T, *, *=)                                                                       \
  CUTIDY_OPERATORS(T, /, /=)                                                                       \
  template <class = void>                                                                          \
  CUTIDY_ANYWHERE T operator-(const T &a);                                                         \
  CUTIDY_ANYWHERE T __hadd##two(T a, T b);                                                         \
  CUTIDY_ANYWHERE T __hsub##two(T a, T b);                                                         \
  CUTIDY_ANYWHERE T __hmul##two(T a, T b);                                                         \
  CUTIDY_ANYWHERE T __h##two##div(T a, T b);                                                       \
  CUTIDY_ANYWHERE T __hmax##two(T a, T b);                                                         \
  CUTIDY_ANYWHERE T __hmin##two(T a, T b);                                                         \
  CUTIDY_ANYWHERE T __habs##two(T a);                                                              \
  CUTIDY_ANYWHERE T __hneg##two(T a);                                                              \
  CUTIDY_ANYWHERE Truth __hisnan##two(T a);                                                        \
  CUTIDY_ANYWHERE Truth __heq##two(T a, T b);                                                      \
  CUTIDY_ANYWHERE Truth __hne##two(T a, T b);                                                      \
  CUTIDY_ANYWHERE Truth __hlt##two(T a, T b);                                                      \
  CUTIDY_ANYWHERE Truth __hle##two(T a, T b);                                                      \
  CUTIDY_ANYWHERE Truth __hgt##two(T a, T b);                                                      \
  CUTIDY_ANYWHERE Truth __hge##two(T a, T b);
CUTIDY_ARITHMETIC(CUTIDY_ONE, bool, )
CUTIDY_ARITHMETIC(CUTIDY_PAIR, CUTIDY_PAIR, 2)
#undef CUTIDY_ARITHMETIC
#undef CUTIDY_OPERATORS
CUTIDY_ANYWHERE int __hisinf(CUTIDY_ONE a);

#define CUTIDY_ROUNDING(mode) CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__float2, mode)(float value);
CUTIDY_ROUNDING()
CUTIDY_ROUNDING(_rn)
CUTIDY_ROUNDING(_rz)
CUTIDY_ROUNDING(_rd)
CUTIDY_ROUNDING(_ru)
#undef CUTIDY_ROUNDING
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__double2, )(double value);
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__int2, _rn)(int value);
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__short_as_, )(short bits);
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__ushort_as_, )(unsigned short bits);
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__low2, )(CUTIDY_PAIR pair);
CUTIDY_ANYWHERE CUTIDY_ONE CUTIDY_NAME(__high2, )(CUTIDY_PAIR pair);
CUTIDY_ANYWHERE float CUTIDY_NAME(__, 2float)(CUTIDY_ONE value);
CUTIDY_ANYWHERE int CUTIDY_NAME(__, 2int_rn)(CUTIDY_ONE value);
CUTIDY_ANYWHERE short CUTIDY_NAME(__, _as_short)(CUTIDY_ONE value);
CUTIDY_ANYWHERE unsigned short CUTIDY_NAME(__, _as_ushort)(CUTIDY_ONE value);
CUTIDY_ANYWHERE CUTIDY_PAIR CUTIDY_NAME(make_, 2)(CUTIDY_ONE low, CUTIDY_ONE high);
CUTIDY_ANYWHERE CUTIDY_PAIR CUTIDY_NAME(__halves2, 2)(CUTIDY_ONE low, CUTIDY_ONE high);
CUTIDY_ANYWHERE CUTIDY_PAIR CUTIDY_NAME(__float2, 2_rn)(float both);
CUTIDY_ANYWHERE CUTIDY_PAIR CUTIDY_NAME(__floats2, 2_rn)(float low, float high);
CUTIDY_ANYWHERE CUTIDY_PAIR CUTIDY_NAME(__float22, 2_rn)(float2 pair);
CUTIDY_ANYWHERE float2 CUTIDY_NAME(__, 22float2)(CUTIDY_PAIR pair);
CUTIDY_ANYWHERE float __low2float(CUTIDY_PAIR pair);
CUTIDY_ANYWHERE float __high2float(CUTIDY_PAIR pair);

#ifdef __CUDA__
#define CUTIDY_ON_DEVICE(T, two)                                                                   \
  __device__ T __hfma##two(T a, T b, T c);                                                         \
  __device__ T h##two##sqrt(T a);                                                                  \
  __device__ T h##two##rsqrt(T a);                                                                 \
  __device__ T h##two##rcp(T a);                                                                   \
  __device__ T h##two##exp(T a);                                                                   \
  __device__ T h##two##log(T a);                                                                   \
  __device__ T h##two##sin(T a);                                                                   \
  __device__ T h##two##cos(T a);                                                                   \
  __device__ T atomicAdd(T *at, T value);                                                          \
  __device__ T __ldg(const T *from);                                                               \
  __device__ T __shfl_sync(unsigned lanes, T value, int from, int width = 32);                     \
  __device__ T __shfl_xor_sync(unsigned lanes, T value, int mask, int width = 32);                 \
  __device__ T __shfl_up_sync(unsigned lanes, T value, unsigned by, int width = 32);               \
  __device__ T __shfl_down_sync(unsigned lanes, T value, unsigned by, int width = 32);
CUTIDY_ON_DEVICE(CUTIDY_ONE, )
CUTIDY_ON_DEVICE(CUTIDY_PAIR, 2)
#undef CUTIDY_ON_DEVICE
#endif

#undef CUTIDY_ANYWHERE
#undef CUTIDY_NAME
#undef CUTIDY_RAW
#undef CUTIDY_PAIR
#undef CUTIDY_ONE
