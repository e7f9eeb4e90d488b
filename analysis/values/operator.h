#pragma once

#include "analysis/values/range.h"

namespace cutidy::analysis {

/// What a part of a formula does with its operands `a`, `b` and `c`. Arithmetic is in whole
/// numbers, and only `Fit` wraps around.
enum class Operator : std::uint8_t {
  Leaf, ///< A constant, a variable, or a value that is not known.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Minimum,
  Maximum,
  Less,
  Equal,
  Choose, ///< `a ? b : c`
  Fit,    ///< `a`, wrapped into the range of an integer type.
};

/// Whether the range is one number, and not just an end that stands for no bound.
inline bool isExact(Range range) {
  return range.isSingle() && range.low != Range::lowest && range.low != Range::highest;
}

/// A range that holds every result of a binary operator on these ranges. Exact operands give an
/// exact result, unless it is undefined or needs more than 64 bits.
Range apply(Operator op, Range a, Range b);
/// The same for `Operator::Fit`, into the range `type`.
Range wrap(Range value, Range type);
/// Narrows the operands of a binary operator to the values that can give a result in `result`.
void narrowOperands(Operator op, Range result, Range &a, Range &b);

} // namespace cutidy::analysis
