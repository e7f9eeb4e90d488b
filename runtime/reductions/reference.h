#pragma once

#include "include/cutidy/reduction.h"

#include <cstddef>
#include <string>

/// Reductions on the CPU. docs/reductions.md states the bound.
namespace cutidy::runtime {

using reduction::Operand;
using reduction::Operation;

/// Elements in rows.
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
  Array secondInput; ///< Of a dot product, with the shape of the first.
  Operand result{};  ///< One element, or one for each of a scan's.

  [[nodiscard]] bool isScan() const {
    return operation == Operation::InclusiveSum || operation == Operation::ExclusiveSum;
  }
};

/// For a scan: of its first wrong element, or else its last.
struct Comparison {
  bool agrees = true;
  std::size_t index = 0;
  std::string result;
  std::string reference;
  long double tolerance = 0;
};

/// Everything is in host memory, and there is at least one element.
Comparison compareWithReference(const Reduction &reduction);

/// How many roundings the bound allows for among `count` terms.
long double roundingsAllowed(std::size_t count);

/// With as many digits as a floating type of `size` bytes needs.
std::string numberText(long double value, std::size_t size);

} // namespace cutidy::runtime
