#pragma once

// Declares a reduction or a scan, and its result, so that `cutidy run` checks the one against the
// other on the CPU. Outside `cutidy run` these functions do nothing. Any pointer may be to host or
// device memory. Needs C++11, and no library but libdl.
//
//   cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
//   cutidy::checkSum(in, n, out);

#include <cstddef>
#include <cstdint>
#include <dlfcn.h>
#include <type_traits>

namespace cutidy {
namespace reduction {

enum class Operation : std::uint8_t {
  Sum,
  Mean,
  Min,
  Max,
  Dot,
  AbsoluteSum,
  Norm,
  InclusiveSum,
  ExclusiveSum,
};

enum class Kind : std::uint8_t { Unsigned, Signed, Floating };

struct Operand {
  const void *data;
  Kind kind;
  std::uint8_t size; ///< Of an element.
};

/// Crosses into the injected library, so a change to it needs a new name for the entry point.
struct Declaration {
  Operation operation;
  Operand input;
  Operand secondInput;
  Operand result;
  std::size_t count;
};

// NOLINTBEGIN(modernize-type-traits): C++11 lacks the short forms.
template <class T>
Operand operandOf(const T *data) {
  static_assert(std::is_arithmetic<T>::value && sizeof(T) <= sizeof(double),
                "elements are integers, float or double");
  const Kind integer = std::is_signed<T>::value ? Kind::Signed : Kind::Unsigned;
  return {data, std::is_floating_point<T>::value ? Kind::Floating : integer, sizeof(T)};
}
// NOLINTEND(modernize-type-traits)

template <class T, class R>
void declare(Operation operation, const T *input, const T *secondInput, std::size_t count,
             const R *result) {
  using Verify = void (*)(const Declaration *);
  static const auto verify = reinterpret_cast<Verify>(dlsym(RTLD_DEFAULT, "cutidyVerifyReduction"));
  const Declaration declaration = {operation, operandOf(input), operandOf(secondInput),
                                   operandOf(result), count};
  if (verify != nullptr)
    verify(&declaration);
}

} // namespace reduction

template <class T, class R>
void checkSum(const T *input, std::size_t count, const R *result) {
  reduction::declare(reduction::Operation::Sum, input, input, count, result);
}

template <class T, class R>
void checkMean(const T *input, std::size_t count, const R *result) {
  reduction::declare(reduction::Operation::Mean, input, input, count, result);
}

template <class T, class R>
void checkMin(const T *input, std::size_t count, const R *result) {
  reduction::declare(reduction::Operation::Min, input, input, count, result);
}

template <class T, class R>
void checkMax(const T *input, std::size_t count, const R *result) {
  reduction::declare(reduction::Operation::Max, input, input, count, result);
}

template <class T, class R>
void checkDot(const T *left, const T *right, std::size_t count, const R *result) {
  reduction::declare(reduction::Operation::Dot, left, right, count, result);
}

/// `results[i]` is the sum of the input up to and including element `i`.
template <class T, class R>
void checkInclusiveSum(const T *input, std::size_t count, const R *results) {
  reduction::declare(reduction::Operation::InclusiveSum, input, input, count, results);
}

/// `results[i]` is the sum of the input before element `i`.
template <class T, class R>
void checkExclusiveSum(const T *input, std::size_t count, const R *results) {
  reduction::declare(reduction::Operation::ExclusiveSum, input, input, count, results);
}

} // namespace cutidy
