// The types of a tensor's elements, as values and as C++ types, and single numbers of any type.
#pragma once

#include "array_ref.h"
#include "numbers.h"

#include <string_view>

// Those that have a C++ type here, with their values.
#define CUTIDY_SCALAR_TYPES(X)                                                                     \
  X(uint8_t, Byte, 0)                                                                              \
  X(int8_t, Char, 1)                                                                               \
  X(int16_t, Short, 2)                                                                             \
  X(int, Int, 3)                                                                                   \
  X(int64_t, Long, 4)                                                                              \
  X(c10::Half, Half, 5)                                                                            \
  X(float, Float, 6)                                                                               \
  X(double, Double, 7)                                                                             \
  X(c10::complex<c10::Half>, ComplexHalf, 8)                                                       \
  X(c10::complex<float>, ComplexFloat, 9)                                                          \
  X(c10::complex<double>, ComplexDouble, 10)                                                       \
  X(bool, Bool, 11)                                                                                \
  X(c10::qint8, QInt8, 12)                                                                         \
  X(c10::quint8, QUInt8, 13)                                                                       \
  X(c10::qint32, QInt32, 14)                                                                       \
  X(c10::BFloat16, BFloat16, 15)                                                                   \
  X(c10::Float8_e5m2, Float8_e5m2, 23)                                                             \
  X(c10::Float8_e4m3fn, Float8_e4m3fn, 24)                                                         \
  X(c10::Float8_e5m2fnuz, Float8_e5m2fnuz, 25)                                                     \
  X(c10::Float8_e4m3fnuz, Float8_e4m3fnuz, 26)                                                     \
  X(uint16_t, UInt16, 27)                                                                          \
  X(uint32_t, UInt32, 28)                                                                          \
  X(uint64_t, UInt64, 29)
#define AT_FORALL_INT_TYPES(X)                                                                     \
  X(uint8_t, Byte) X(int8_t, Char) X(int16_t, Short) X(int, Int) X(int64_t, Long)
#define AT_FORALL_SCALAR_TYPES(X) AT_FORALL_INT_TYPES(X) X(float, Float) X(double, Double)

namespace c10 {
enum class ScalarType : int8_t {
  QUInt4x2 = 16,
  Float8_e8m0fnu = 44,
  Float4_e2m1fn_x2,
  Undefined,
  NumOptions,
#define CUTIDY_ENUMERATOR(T, Name, value) Name = value,
  CUTIDY_SCALAR_TYPES(CUTIDY_ENUMERATOR)
#undef CUTIDY_ENUMERATOR
};
constexpr ScalarType kFloat8_e8m0fnu = ScalarType::Float8_e8m0fnu,
                     kFloat4_e2m1fn_x2 = ScalarType::Float4_e2m1fn_x2;

template <class T>
struct CppTypeToScalarType;
namespace impl {
template <ScalarType>
struct ScalarTypeToCPPType;
template <ScalarType type>
using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<type>::type;
} // namespace impl
#define CUTIDY_MAPPING(T, Name, value)                                                             \
  constexpr ScalarType k##Name = ScalarType::Name;                                                 \
  template <>                                                                                      \
  struct CppTypeToScalarType<T> : std::integral_constant<ScalarType, k##Name> {};                  \
  template <>                                                                                      \
  struct impl::ScalarTypeToCPPType<k##Name> {                                                      \
    using type = T;                                                                                \
    static type t;                                                                                 \
  };
CUTIDY_SCALAR_TYPES(CUTIDY_MAPPING)
#undef CUTIDY_MAPPING

const char *toString(ScalarType type);
size_t elementSize(ScalarType type);
bool isIntegralType(ScalarType type, bool includeBool);
CUTIDY_FUNCTIONS(bool, (ScalarType type), isFloatingType, isReducedFloatingType, isFloat8Type,
                 isComplexType, isQIntType, isSignedType)
CUTIDY_FUNCTIONS(ScalarType, (ScalarType type), toRealValueType, toComplexType, toUnderlying)
ScalarType promoteTypes(ScalarType a, ScalarType b);
bool canCast(ScalarType from, ScalarType to);
std::ostream &operator<<(std::ostream &out, ScalarType type);
} // namespace c10

namespace caffe2 {
class TypeMeta {
  uint16_t index_;

public:
  TypeMeta() noexcept;
  size_t itemsize() const noexcept;
  std::string_view name() const noexcept;
  ScalarType toScalarType() const;
  bool isScalarType(ScalarType type) const noexcept;
  static TypeMeta fromScalarType(ScalarType type);
  template <class T>
  static TypeMeta Make();
  template <class T>
  bool Match() const noexcept;
};
CUTIDY_FUNCTIONS(bool, (const TypeMeta &a, const TypeMeta &b), operator==, operator!=)
std::ostream &operator<<(std::ostream &out, TypeMeta type);
} // namespace caffe2

namespace c10 {
CUTIDY_FUNCTIONS(bool, (ScalarType a, caffe2::TypeMeta b), operator==, operator!=)
CUTIDY_FUNCTIONS(bool, (caffe2::TypeMeta a, ScalarType b), operator==, operator!=)
caffe2::TypeMeta scalarTypeToTypeMeta(ScalarType type);
ScalarType typeMetaToScalarType(caffe2::TypeMeta type);
const caffe2::TypeMeta get_default_dtype();
ScalarType get_default_dtype_as_scalartype();

class SymInt {
  int64_t data_;

public:
  SymInt();
  SymInt(int64_t value);
  ~SymInt();
  int64_t expect_int() const;
  int64_t guard_int(const char *file, int64_t line) const;
  CUTIDY_CONST_METHODS(SymInt,
                       (const SymInt &other), operator+, operator-, operator*, operator/, operator%)
  CUTIDY_CONST_METHODS(
      bool,
      (const SymInt &other), operator==, operator!=, operator<, operator<=, operator>, operator>=)
};
std::ostream &operator<<(std::ostream &out, const SymInt &value);
using SymIntArrayRef = ArrayRef<SymInt>;

class Scalar {
  alignas(16) char value_[32];

public:
  Scalar();
  ~Scalar();
  Scalar(SymInt value);
#define CUTIDY_HOLDS(T, Name)                                                                      \
  Scalar(T value);                                                                                 \
  T to##Name() const;
  AT_FORALL_SCALAR_TYPES(CUTIDY_HOLDS)
  CUTIDY_HOLDS(Half, Half)
  CUTIDY_HOLDS(BFloat16, BFloat16)
  CUTIDY_HOLDS(complex<float>, ComplexFloat)
  CUTIDY_HOLDS(complex<double>, ComplexDouble)
  CUTIDY_HOLDS(uint16_t, UInt16)
  CUTIDY_HOLDS(uint32_t, UInt32)
  CUTIDY_HOLDS(uint64_t, UInt64)
#undef CUTIDY_HOLDS
  Scalar(long long value);
  // A template, so that pointers do not convert.
  template <class T, std::enable_if_t<std::is_same_v<T, bool>, bool> * = nullptr>
  Scalar(T value);
  template <class T>
  T to() const;
  CUTIDY_CONST_METHODS(bool, (), toBool, isFloatingPoint, isComplex, isBoolean)
  bool isIntegral(bool includeBool) const;
  ScalarType type() const;
  Scalar operator-() const;
};
std::ostream &operator<<(std::ostream &out, const Scalar &value);
} // namespace c10

namespace at {
ScalarType toAccumulateType(ScalarType type, bool is_cuda);
} // namespace at
