#include "analysis/values/range.h"

#include <llvm/Support/MathExtras.h>

namespace cutidy::analysis {
namespace {

bool isUnbounded(std::int64_t limit) {
  return limit == Range::lowest || limit == Range::highest;
}

std::int64_t add(std::int64_t left, std::int64_t right, std::int64_t unbounded) {
  std::int64_t sum = 0;
  const bool lost =
      isUnbounded(left) || isUnbounded(right) || llvm::AddOverflow(left, right, sum) != 0;
  return lost ? unbounded : sum;
}

std::int64_t multiply(std::int64_t left, std::int64_t right) {
  if (left == 0 || right == 0)
    return 0;
  std::int64_t product = 0;
  if (isUnbounded(left) || isUnbounded(right) || llvm::MulOverflow(left, right, product) != 0)
    return (left < 0) == (right < 0) ? Range::highest : Range::lowest;
  return product;
}

} // namespace

Range operator+(Range left, Range right) {
  return {add(left.low, right.low, Range::lowest), add(left.high, right.high, Range::highest)};
}

Range operator*(Range left, Range right) {
  if (left.isSingle() && right.isSingle())
    return Range::exactly(multiply(left.low, right.low));
  const auto [low, high] =
      std::minmax({multiply(left.low, right.low), multiply(left.low, right.high),
                   multiply(left.high, right.low), multiply(left.high, right.high)});
  return {low, high};
}

Range Range::dividedBy(std::int64_t factor) const {
  if (factor < 0)
    return (*this * exactly(-1)).dividedBy(-factor);
  return {isUnbounded(low) ? lowest : llvm::divideCeilSigned(low, factor),
          isUnbounded(high) ? highest : llvm::divideFloorSigned(high, factor)};
}

} // namespace cutidy::analysis
