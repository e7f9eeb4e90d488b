#pragma once

#include "include/cutidy/reduction.h"

#include <cstddef>
#include <string>

/// Reference results for reductions, computed on the CPU. docs/reductions.md gives the error bound.
namespace cutidy::runtime {

using reduction::Operand;
using reduction::Operation;

/// A two-dimensional array of elements. A vector has one row.
struct Array {
  Operand first{};
  std::size_t columns = 0;
  std::size_t rows = 1;
  std::size_t pitch = 0; ///< In bytes.

  [[nodiscard]] std::size_t count() const { return columns * rows; }
  [[nodiscard]] std::size_t extent() const {
    return count() == 0 ? 0 : ((rows - 1) * pitch) + (columns * first.size);
  }
};

struct Reduction {
  Operation operation = Operation::Sum;
  Array input;
  Array secondInput; ///< A dot product's second operand, with the shape of `input`.
  Operand result{};  ///< One element, or for a scan one per input element.

  [[nodiscard]] bool isScan() const {
    return operation == Operation::InclusiveSum || operation == Operation::ExclusiveSum;
  }
};

/// The outcome of comparing a result with the reference. For a scan it describes the first wrong
/// element, or the last element if all agree.
struct Comparison {
  bool agrees = true;
  std::size_t index = 0;
  std::string result;
  std::string reference;
  long double tolerance = 0;
};

/// Computes the reference and compares the result with it. All operands must be in host memory, and
/// the input must not be empty.
Comparison compareWithReference(const Reduction &reduction);

/// How many rounding errors the tolerance allows for in a sum of `count` terms.
long double roundingsAllowed(std::size_t count);

/// Formats a value with as many digits as a floating type of `size` bytes needs.
std::string numberText(long double value, std::size_t size);

} // namespace cutidy::runtime
