#include "analysis/values/operator.h"

#include <llvm/Support/MathExtras.h>

namespace cutidy::analysis {
namespace {

constexpr std::int64_t widestShift = 62;

bool isBounded(Range range) {
  return range.low != Range::lowest && range.high != Range::highest;
}

Range truthOf(bool canBeFalse, bool canBeTrue) {
  return {canBeFalse ? 0 : 1, canBeTrue ? 1 : 0};
}

/// `divide` is how a quotient of two numbers is rounded. Only positive divisors are understood.
template <class Divide>
Range quotient(Range a, Range b, Divide divide) {
  if (b.low <= 0)
    return {};
  return {a.low == Range::lowest ? a.low : std::min(divide(a.low, b.low), divide(a.low, b.high)),
          a.high == Range::highest ? a.high
                                   : std::max(divide(a.high, b.low), divide(a.high, b.high))};
}

Range remainder(Range a, Range b) {
  if (b.low <= 0)
    return {};
  if (isExact(b) && isBounded(a) && a.low / b.low == a.high / b.low)
    return {a.low % b.low, a.high % b.low};
  if (a.low >= 0 && a.high < b.low)
    return a;
  const Range magnitude = b - Range::exactly(1);
  return a.hull({0, 0}).meet(magnitude.hull(magnitude * Range::exactly(-1)));
}

Range powersOfTwo(Range exponent) {
  const auto power = [](std::int64_t bits) {
    return static_cast<std::int64_t>(std::uint64_t{1} << static_cast<std::uint64_t>(bits));
  };
  if (exponent.low < 0 || exponent.low > widestShift)
    return {};
  return {power(exponent.low), exponent.high > widestShift ? Range::highest : power(exponent.high)};
}

Range bitwise(Operator op, Range a, Range b) {
  const auto first = static_cast<std::uint64_t>(a.low);
  const auto second = static_cast<std::uint64_t>(b.low);
  if (isExact(a) && isExact(b)) {
    const std::uint64_t others = op == Operator::Or ? first | second : first ^ second;
    return Range::exactly(static_cast<std::int64_t>(op == Operator::And ? first & second : others));
  }
  if (op == Operator::And && isExact(b) && a.low >= 0 && llvm::isPowerOf2_64(second + 1))
    return remainder(a, b + Range::exactly(1));
  if (op == Operator::And && (a.low >= 0 || b.low >= 0))
    return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
  if (a.low < 0 || b.low < 0)
    return {};
  const auto allOnes = static_cast<std::int64_t>(llvm::NextPowerOf2(a.hull(b).high) - 1);
  return {op == Operator::Or ? std::max(a.low, b.low) : 0, std::min(allOnes, (a + b).high)};
}

/// Takes `excluded` off the end of `range`, if it is exact and lies at one.
Range without(Range range, Range excluded) {
  if (isExact(excluded) && range.low == excluded.low)
    ++range.low;
  else if (isExact(excluded) && range.high == excluded.low)
    --range.high;
  return range;
}

/// Narrows two ranges so that `smaller + gap <= larger`.
void order(Range &smaller, Range &larger, std::int64_t gap) {
  smaller.high = std::min(smaller.high, (larger - Range::exactly(gap)).high);
  larger.low = std::max(larger.low, (smaller + Range::exactly(gap)).low);
}

} // namespace

Range apply(Operator op, Range a, Range b) {
  switch (op) {
  case Operator::Add:
    return a + b;
  case Operator::Subtract:
    return a - b;
  case Operator::Multiply:
    return a * b;
  case Operator::Divide:
    return quotient(a, b, [](std::int64_t x, std::int64_t y) { return x / y; });
  case Operator::Remainder:
    return remainder(a, b);
  case Operator::ShiftLeft:
    return a * powersOfTwo(b);
  case Operator::ShiftRight:
    return quotient(a, powersOfTwo(b),
                    [](std::int64_t x, std::int64_t y) { return llvm::divideFloorSigned(x, y); });
  case Operator::Minimum:
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
  case Operator::Maximum:
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
  case Operator::Less:
    return truthOf(a.high >= b.low, a.low < b.high || !isBounded(a.hull(b)));
  case Operator::Equal:
    return truthOf(!isExact(a) || a != b, !a.meet(b).isEmpty());
  default:
    return bitwise(op, a, b);
  }
}

Range wrap(Range value, Range type) {
  if (value.meet(type) == value)
    return value;
  // A 64-bit type is not wrapped, since half of its unsigned values do not fit in a `Range`.
  constexpr std::int64_t largest = Range::highest / 2;
  if (!isBounded(type) || value.low < -largest || value.high > largest)
    return type;
  const std::int64_t period = type.high - type.low + 1;
  const std::int64_t turns = llvm::divideFloorSigned(value.low - type.low, period);
  const Range moved = value - Range::exactly(turns * period);
  return moved.high <= type.high ? moved : type;
}

void narrowOperands(Operator op, Range result, Range &a, Range &b) {
  switch (op) {
  case Operator::Add:
    a = a.meet(result - b);
    b = b.meet(result - a);
    break;
  case Operator::Subtract:
    a = a.meet(result + b);
    b = b.meet(a - result);
    break;
  case Operator::Multiply:
    if (isExact(b) && b.low != 0)
      a = a.meet(result.dividedBy(b.low));
    else if (isExact(a) && a.low != 0)
      b = b.meet(result.dividedBy(a.low));
    break;
  case Operator::Divide:
    if (isExact(b) && b.low > 0 && a.low >= 0)
      a = a.meet(result * b + Range{0, b.low - 1});
    break;
  case Operator::Less:
    if (result.low == 1)
      order(a, b, 1);
    else if (result.high == 0)
      order(b, a, 0);
    break;
  case Operator::Equal:
    if (result.low == 1) {
      a = b = a.meet(b);
    } else if (result.high == 0) {
      const Range first = a;
      a = without(a, b);
      b = without(b, first);
    }
    break;
  default:
    break;
  }
}

} // namespace cutidy::analysis
