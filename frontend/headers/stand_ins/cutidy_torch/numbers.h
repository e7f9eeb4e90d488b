// c10's narrow floating-point, quantised and complex types.
#pragma once

#include "../cutidy_each.h"
#include "macros.h"

#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define CUTIDY_SAME_AS(T, Native)                                                                  \
  C10_HOST_DEVICE T(const Native &value);                                                          \
  C10_HOST_DEVICE operator Native() const;
#else
#define CUTIDY_SAME_AS(T, Native)
#endif

#define CUTIDY_MIXED(T, op, Other, Result)                                                         \
  C10_HOST_DEVICE Result operator op(T a, Other b);                                                \
  C10_HOST_DEVICE Result operator op(Other a, T b);
#define CUTIDY_ARITHMETIC(T, unused, op)                                                           \
  C10_HOST_DEVICE T operator op(const T &a, const T &b);                                           \
  C10_HOST_DEVICE T &operator op## = (T & a, const T &b);                                          \
  C10_HOST_DEVICE float &operator op## = (float &a, const T &b);                                   \
  CUTIDY_MIXED(T, op, float, float)                                                                \
  CUTIDY_MIXED(T, op, double, double)                                                              \
  CUTIDY_MIXED(T, op, int, T)                                                                      \
  CUTIDY_MIXED(T, op, int64_t, T)
#define CUTIDY_NARROW(T, Bits, conversions)                                                        \
  namespace c10 {                                                                                  \
  struct T {                                                                                       \
    Bits x;                                                                                        \
    struct from_bits_t {};                                                                         \
    C10_HOST_DEVICE static constexpr from_bits_t from_bits() { return {}; }                        \
    T() = default;                                                                                 \
    C10_HOST_DEVICE constexpr T(Bits bits, from_bits_t) : x(bits) {}                               \
    C10_HOST_DEVICE T(float value);                                                                \
    C10_HOST_DEVICE operator float() const;                                                        \
    conversions                                                                                    \
  };                                                                                               \
  C10_HOST_DEVICE T operator-(const T &a);                                                         \
  std::ostream &operator<<(std::ostream &out, const T &value);                                     \
  CUTIDY_EACH(CUTIDY_ARITHMETIC, T, , +, -, *, /)                                                  \
  }
#define CUTIDY_LIMITS(T, low, high, tiny, step, infinite, nan)                                     \
  template <>                                                                                      \
  class std::numeric_limits<c10::T> {                                                              \
  public:                                                                                          \
    static constexpr bool is_specialized = true, is_signed = true, is_integer = false,             \
                          has_infinity = infinite != 0, has_quiet_NaN = true;                      \
    static constexpr c10::T lowest() { return {low, c10::T::from_bits()}; }                        \
    static constexpr c10::T max() { return {high, c10::T::from_bits()}; }                          \
    static constexpr c10::T min() { return {tiny, c10::T::from_bits()}; }                          \
    static constexpr c10::T epsilon() { return {step, c10::T::from_bits()}; }                      \
    static constexpr c10::T infinity() { return {infinite, c10::T::from_bits()}; }                 \
    static constexpr c10::T quiet_NaN() { return {nan, c10::T::from_bits()}; }                     \
  };

CUTIDY_NARROW(Half, uint16_t, CUTIDY_SAME_AS(Half, __half))
CUTIDY_NARROW(BFloat16, uint16_t, CUTIDY_SAME_AS(BFloat16, __nv_bfloat16))
CUTIDY_NARROW(Float8_e5m2, uint8_t, )
CUTIDY_NARROW(Float8_e4m3fn, uint8_t, )
CUTIDY_NARROW(Float8_e5m2fnuz, uint8_t, )
CUTIDY_NARROW(Float8_e4m3fnuz, uint8_t, )
CUTIDY_LIMITS(Half, 0xFBFF, 0x7BFF, 0x0400, 0x1400, 0x7C00, 0x7E00)
CUTIDY_LIMITS(BFloat16, 0xFF7F, 0x7F7F, 0x0080, 0x3C00, 0x7F80, 0x7FC0)
CUTIDY_LIMITS(Float8_e5m2, 0xFB, 0x7B, 0x04, 0x34, 0x7C, 0x7F)
CUTIDY_LIMITS(Float8_e4m3fn, 0xFE, 0x7E, 0x08, 0x20, 0, 0x7F)
CUTIDY_LIMITS(Float8_e5m2fnuz, 0xFF, 0x7F, 0x04, 0x34, 0, 0x80)
CUTIDY_LIMITS(Float8_e4m3fnuz, 0xFF, 0x7F, 0x08, 0x28, 0, 0x80)
#undef CUTIDY_LIMITS
#undef CUTIDY_NARROW
#undef CUTIDY_ARITHMETIC
#undef CUTIDY_MIXED
#undef CUTIDY_SAME_AS

namespace c10 {
#ifdef __CUDACC__
__device__ Half __ldg(const Half *from);
__device__ BFloat16 __ldg(const BFloat16 *from);
#endif

#define CUTIDY_QUANTISED(T, Stored)                                                                \
  struct T {                                                                                       \
    using underlying = Stored;                                                                     \
    Stored val_;                                                                                   \
  };
CUTIDY_QUANTISED(qint8, int8_t)
CUTIDY_QUANTISED(quint8, uint8_t)
CUTIDY_QUANTISED(qint32, int32_t)
#undef CUTIDY_QUANTISED

template <class T>
struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T real_ = T(0), imag_ = T(0);

  constexpr complex() = default;
  C10_HOST_DEVICE constexpr complex(const T &re, const T &im = T()) : real_(re), imag_(im) {}
  template <class U>
  C10_HOST_DEVICE complex(const complex<U> &other);
  template <class U>
  explicit complex(const std::complex<U> &other);
  template <class U>
  explicit operator std::complex<U>() const;
  C10_HOST_DEVICE constexpr T real() const { return real_; }
  C10_HOST_DEVICE constexpr T imag() const { return imag_; }
#define CUTIDY_ASSIGNING(a, b, op)                                                                 \
  C10_HOST_DEVICE complex &operator op(T other);                                                   \
  template <class U>                                                                               \
  C10_HOST_DEVICE complex &operator op(const complex<U> &other);
  CUTIDY_EACH(CUTIDY_ASSIGNING, , , +=, -=, *=, /=)
#undef CUTIDY_ASSIGNING
};
#define CUTIDY_COMPLEX(Result, unused, op)                                                         \
  template <class T>                                                                               \
  C10_HOST_DEVICE Result operator op(const complex<T> &a, const complex<T> &b);                    \
  template <class T>                                                                               \
  C10_HOST_DEVICE Result operator op(const complex<T> &a, const T &b);                             \
  template <class T>                                                                               \
  C10_HOST_DEVICE Result operator op(const T &a, const complex<T> &b);
CUTIDY_EACH(CUTIDY_COMPLEX, complex<T>, , +, -, *, /)
CUTIDY_EACH(CUTIDY_COMPLEX, bool, , ==, !=)
#undef CUTIDY_COMPLEX
template <class T>
C10_HOST_DEVICE complex<T> operator-(const complex<T> &a);

template <class T>
struct is_complex : std::false_type {};
template <class T>
struct is_complex<complex<T>> : std::true_type {};
template <class T>
struct scalar_value_type {
  using type = T;
};
template <class T>
struct scalar_value_type<complex<T>> {
  using type = T;
};
template <class To, class From>
C10_HOST_DEVICE To convert(From value);
} // namespace c10

namespace std {
#define CUTIDY_OF_COMPLEX(Result, unused, name)                                                    \
  template <class T>                                                                               \
  C10_HOST_DEVICE Result name(const c10::complex<T> &value);
CUTIDY_EACH(CUTIDY_OF_COMPLEX, T, , real, imag, abs, arg, norm)
CUTIDY_EACH(CUTIDY_OF_COMPLEX, c10::complex<T>, , conj, exp, log, sqrt, sin, cos)
#undef CUTIDY_OF_COMPLEX
} // namespace std

namespace at {
template <class T>
C10_HOST_DEVICE bool _isnan(T value);
template <class T>
C10_HOST_DEVICE bool _isinf(T value);

template <class T>
struct OpMathType {
  using type = std::conditional_t<std::is_class_v<T> && sizeof(T) <= 2, float, T>;
};
template <class T>
using opmath_type = typename OpMathType<T>::type;

template <class T, bool is_cuda>
struct AccumulateType {
  using Floating = std::conditional_t<!is_cuda && std::is_same_v<T, float>, double, opmath_type<T>>;
  using type =
      std::conditional_t<std::is_integral_v<T> && !std::is_same_v<T, bool>, int64_t, Floating>;
};
template <class T, bool is_cuda>
using acc_type = typename AccumulateType<T, is_cuda>::type;
} // namespace at
