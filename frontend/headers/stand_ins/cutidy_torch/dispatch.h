// The macros that run a lambda with `scalar_t` set to the type of a tensor's elements.
#pragma once

#include "../cutidy_each.h"
#include "scalar_type.h"

namespace at {
class DeprecatedTypeProperties;
}
namespace detail {
constexpr at::ScalarType scalar_type(at::ScalarType type) {
  return type;
}
at::ScalarType scalar_type(const at::DeprecatedTypeProperties &type);
} // namespace detail

#define AT_DISPATCH_SWITCH(TYPE, NAME, ...)                                                        \
  [&] {                                                                                            \
    const auto &the_type = TYPE;                                                                   \
    at::ScalarType _st = ::detail::scalar_type(the_type);                                          \
    switch (_st) {                                                                                 \
      __VA_ARGS__                                                                                  \
    default:                                                                                       \
      CUTIDY_TORCH_FAIL(NAME);                                                                     \
    }                                                                                              \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, HINT, ...)                                           \
  case type: {                                                                                     \
    using HINT [[maybe_unused]] = c10::impl::ScalarTypeToCPPTypeT<type>;                           \
    return __VA_ARGS__();                                                                          \
  }
#define AT_DISPATCH_CASE(type, ...) AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)

// The lambda travels in brackets, since it may have commas.
#define CUTIDY_CASE(lambda, unused, type) AT_DISPATCH_CASE(type, CUTIDY_UNWRAP lambda)
#define CUTIDY_CASES(lambda, ...) CUTIDY_EACH(CUTIDY_CASE, lambda, , __VA_ARGS__)
#define CUTIDY_DISPATCH(TYPE, NAME, lambda, ...)                                                   \
  AT_DISPATCH_SWITCH(TYPE, NAME, CUTIDY_CASES(lambda, __VA_ARGS__))

#define AT_INTEGRAL_TYPES c10::kByte, c10::kChar, c10::kInt, c10::kLong, c10::kShort
#define AT_FLOATING_TYPES c10::kDouble, c10::kFloat
#define AT_COMPLEX_TYPES c10::kComplexDouble, c10::kComplexFloat
#define AT_BAREBONES_UNSIGNED_TYPES c10::kUInt16, c10::kUInt32, c10::kUInt64
#define AT_FLOAT8_TYPES                                                                            \
  c10::kFloat8_e5m2, c10::kFloat8_e5m2fnuz, c10::kFloat8_e4m3fn, c10::kFloat8_e4m3fnuz
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_DISPATCH_V2(TYPE, NAME, BODY, ...) CUTIDY_DISPATCH(TYPE, NAME, (BODY), __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(TYPE, NAME, ...)                                                   \
  AT_DISPATCH_SWITCH(TYPE, NAME,                                                                   \
                     AT_PRIVATE_CASE_TYPE_USING_HINT(c10::kInt, index_t, __VA_ARGS__)              \
                         AT_PRIVATE_CASE_TYPE_USING_HINT(c10::kLong, index_t, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_TYPES(...) CUTIDY_CASES((__VA_ARGS__), AT_FLOATING_TYPES)
#define AT_DISPATCH_FLOATING_TYPES(TYPE, NAME, ...)                                                \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(A, ...)                                                \
  CUTIDY_CASES((__VA_ARGS__), AT_FLOATING_TYPES, A)
#define AT_DISPATCH_FLOATING_TYPES_AND(A, TYPE, NAME, ...)                                         \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, A)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(A, B, ...)                                            \
  CUTIDY_CASES((__VA_ARGS__), AT_FLOATING_TYPES, A, B)
#define AT_DISPATCH_FLOATING_TYPES_AND2(A, B, TYPE, NAME, ...)                                     \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, A, B)
#define AT_DISPATCH_FLOATING_TYPES_AND3(A, B, C, TYPE, NAME, ...)                                  \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, A, B, C)
#define AT_DISPATCH_FLOATING_TYPES_AND4(A, B, C, D, TYPE, NAME, ...)                               \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, A, B, C, D)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                                              \
  CUTIDY_CASES((__VA_ARGS__), AT_FLOATING_TYPES, c10::kHalf)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(TYPE, NAME, ...)                                       \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, c10::kHalf)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                                               \
  CUTIDY_CASES((__VA_ARGS__), c10::kHalf, c10::kBFloat16)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(TYPE, NAME, ...)                                        \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), c10::kHalf, c10::kBFloat16)
#define AT_DISPATCH_CASE_COMPLEX_TYPES(...) CUTIDY_CASES((__VA_ARGS__), AT_COMPLEX_TYPES)
#define AT_DISPATCH_COMPLEX_TYPES(TYPE, NAME, ...)                                                 \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_COMPLEX_TYPES)
#define AT_DISPATCH_COMPLEX_TYPES_AND(A, TYPE, NAME, ...)                                          \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_COMPLEX_TYPES, A)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                                           \
  CUTIDY_CASES((__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(TYPE, NAME, ...)                                    \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(A, TYPE, NAME, ...)                            \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, A)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(A, B, TYPE, NAME, ...)                         \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, A, B)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(A, B, C, TYPE, NAME, ...)                      \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_FLOATING_TYPES, AT_COMPLEX_TYPES, A, B, C)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...) CUTIDY_CASES((__VA_ARGS__), AT_INTEGRAL_TYPES)
#define AT_DISPATCH_INTEGRAL_TYPES(TYPE, NAME, ...)                                                \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_INTEGRAL_TYPES)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(A, ...)                                                \
  CUTIDY_CASES((__VA_ARGS__), AT_INTEGRAL_TYPES, A)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(A, TYPE, NAME, ...)                                         \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_INTEGRAL_TYPES, A)
#define AT_DISPATCH_CASE_ALL_TYPES(...) CUTIDY_CASES((__VA_ARGS__), AT_ALL_TYPES)
#define AT_DISPATCH_ALL_TYPES(TYPE, NAME, ...)                                                     \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES)
#define AT_DISPATCH_CASE_ALL_TYPES_AND(A, ...) CUTIDY_CASES((__VA_ARGS__), AT_ALL_TYPES, A)
#define AT_DISPATCH_ALL_TYPES_AND(A, TYPE, NAME, ...)                                              \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES, A)
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(A, B, ...) CUTIDY_CASES((__VA_ARGS__), AT_ALL_TYPES, A, B)
#define AT_DISPATCH_ALL_TYPES_AND2(A, B, TYPE, NAME, ...)                                          \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES, A, B)
#define AT_DISPATCH_ALL_TYPES_AND3(A, B, C, TYPE, NAME, ...)                                       \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES, A, B, C)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                                                \
  CUTIDY_CASES((__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(TYPE, NAME, ...)                                         \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(A, TYPE, NAME, ...)                                  \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, A)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(A, B, TYPE, NAME, ...)                              \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, A, B)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(A, B, C, TYPE, NAME, ...)                           \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, A, B, C)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(A, B, C, D, TYPE, NAME, ...)                        \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES_AND_COMPLEX, A, B, C, D)
#define AT_DISPATCH_ALL_TYPES_AND_HALF(TYPE, NAME, ...)                                            \
  CUTIDY_DISPATCH(TYPE, NAME, (__VA_ARGS__), AT_ALL_TYPES, c10::kHalf)
