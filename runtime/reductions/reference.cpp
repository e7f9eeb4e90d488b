#include "runtime/reductions/reference.h"

#include "runtime/process/memory.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace cutidy::runtime {
namespace {

using reduction::Kind;

/// Holds any 64-bit integer exactly, and a double with 11 bits to spare.
using Wide = long double;
static_assert(std::numeric_limits<Wide>::digits >= 64);

template <class Signed>
Wide integerAt(Address address, Kind kind) {
  return kind == Kind::Signed ? static_cast<Wide>(load<Signed>(address))
                              : static_cast<Wide>(load<std::make_unsigned_t<Signed>>(address));
}

Wide valueAt(const Operand &operand, std::size_t offset) {
  const Address address = addressOf(operand.data) + offset;
  if (operand.kind == Kind::Floating)
    return operand.size == sizeof(float) ? load<float>(address) : load<double>(address);
  switch (operand.size) {
  case 1:
    return integerAt<std::int8_t>(address, operand.kind);
  case 2:
    return integerAt<std::int16_t>(address, operand.kind);
  case 4:
    return integerAt<std::int32_t>(address, operand.kind);
  default:
    return integerAt<std::int64_t>(address, operand.kind);
  }
}

std::uint64_t bitsOf(Wide integer) {
  return integer < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(integer))
                     : static_cast<std::uint64_t>(integer);
}

struct Precision {
  Wide unit; ///< The unit roundoff: half of epsilon.
  Wide smallest;
  Wide largest;
};

template <class T>
constexpr Precision precisionOf() {
  using Limits = std::numeric_limits<T>;
  return {Limits::epsilon() / 2, Limits::min(), Limits::max()};
}

class Accumulator {
public:
  explicit Accumulator(const Reduction &reduction)
      : operation_(reduction.operation), result_(reduction.result),
        integers_(reduction.input.first.kind != Kind::Floating) {
    // Use the lower precision of the input and the result, since partial results may be in either.
    const auto isFloat = [](const Operand &operand) {
      return operand.kind == Kind::Floating && operand.size == sizeof(float);
    };
    precision_ = isFloat(result_) || isFloat(reduction.input.first) ? precisionOf<float>()
                                                                    : precisionOf<double>();
  }

  void add(Wide x, Wide y) {
    ++count_;
    if (operation_ == Operation::Min || operation_ == Operation::Max) {
      sawNan_ = sawNan_ || std::isnan(x);
      least_ = std::fmin(least_, x);
      greatest_ = std::fmax(greatest_, x);
      return;
    }
    if (wraps())
      wrapped_ += bitsOf(x) * (operation_ == Operation::Dot ? bitsOf(y) : 1);
    Wide term = operation_ == Operation::AbsoluteSum ? std::fabs(x) : x;
    if (operation_ == Operation::Dot || operation_ == Operation::Norm)
      term *= y;
    // Neumaier's summation: `lost_` gathers what each addition rounds away.
    const Wide next = sum_ + term;
    lost_ += std::fabs(sum_) >= std::fabs(term) ? (sum_ - next) + term : (term - next) + sum_;
    sum_ = next;
    magnitude_ += std::fabs(term);
  }

  [[nodiscard]] bool accepts(Wide result) const {
    if (sawNan_) // Which operand survives a comparison with NaN depends on the order.
      return true;
    const Wide expected = reference();
    if (result == expected || (std::isnan(expected) && std::isnan(result)))
      return true;
    // Accept infinity or NaN if the additions could overflow in some order.
    if (std::isfinite(magnitude_) && magnitude_ > precision_.largest && !std::isfinite(result))
      return true;
    return std::isfinite(expected) && std::fabs(result - expected) <= tolerance();
  }

  [[nodiscard]] Comparison compare(Wide result, std::size_t index) const {
    const std::size_t size = result_.kind == Kind::Floating ? result_.size : sizeof(Wide);
    return {accepts(result), index, numberText(result, size), numberText(reference(), size),
            tolerance()};
  }

private:
  [[nodiscard]] bool wraps() const {
    return integers_ && result_.kind == Kind::Unsigned && operation_ != Operation::Mean;
  }

  [[nodiscard]] Wide total() const { return std::isfinite(sum_) ? sum_ + lost_ : sum_; }

  [[nodiscard]] Wide reference() const {
    if (operation_ == Operation::Min || operation_ == Operation::Max)
      return operation_ == Operation::Min ? least_ : greatest_;
    if (operation_ == Operation::Mean)
      return total() / count_;
    if (operation_ == Operation::Norm)
      return std::sqrt(total());
    if (wraps())
      return wrapped_ & (~std::uint64_t{0} >> (64U - (8U * result_.size)));
    return total();
  }

  [[nodiscard]] Wide tolerance() const {
    const bool toInteger = result_.kind != Kind::Floating;
    if (operation_ == Operation::Min || operation_ == Operation::Max)
      return toInteger ? 0 : (precision_.unit * std::fabs(reference())) + precision_.smallest;
    const bool divides = operation_ == Operation::Mean || operation_ == Operation::Norm;
    if (integers_ && !divides && (toInteger || magnitude_ * precision_.unit <= 1))
      return 0;
    // The last term is for hardware that flushes subnormal numbers to zero.
    const Wide ofSum =
        (roundingsAllowed(count_) * precision_.unit * magnitude_) + (count_ * precision_.smallest);
    const Wide truncation = toInteger ? 1 - precision_.unit : 0;
    if (operation_ == Operation::Norm)
      return std::sqrt(total() + (2 * ofSum)) - reference();
    return (operation_ == Operation::Mean ? ofSum / count_ : ofSum) + truncation;
  }

  Operation operation_;
  Operand result_;
  bool integers_;
  Precision precision_{};
  std::size_t count_ = 0;
  Wide sum_ = 0;
  Wide lost_ = 0;
  Wide magnitude_ = 0;
  Wide least_ = std::numeric_limits<Wide>::infinity();
  Wide greatest_ = -std::numeric_limits<Wide>::infinity();
  std::uint64_t wrapped_ = 0;
  bool sawNan_ = false;
};

} // namespace

long double roundingsAllowed(std::size_t count) {
  const auto terms = static_cast<Wide>(count);
  return std::min(terms, 8 * std::sqrt(terms)) + 2;
}

std::string numberText(long double value, std::size_t size) {
  std::array<char, 64> text{};
  char *end = nullptr;
  constexpr Wide longestInFull = 1e20L;
  if (value == std::trunc(value) && std::fabs(value) < longestInFull)
    end = std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, 0).ptr;
  else if (size == sizeof(float))
    end = std::to_chars(text.begin(), text.end(), static_cast<float>(value)).ptr;
  else
    end = std::to_chars(text.begin(), text.end(), static_cast<double>(value)).ptr;
  return {text.data(), end};
}

Comparison compareWithReference(const Reduction &reduction) {
  Accumulator accumulator(reduction);
  const Array &left = reduction.input;
  const Array &right = reduction.operation == Operation::Dot ? reduction.secondInput : left;
  std::size_t index = 0;
  for (std::size_t row = 0; row < left.rows; ++row) {
    for (std::size_t column = 0; column < left.columns; ++column, ++index) {
      const std::size_t inRow = column * left.first.size;
      const Wide x = valueAt(left.first, (row * left.pitch) + inRow);
      const Wide y = &right == &left ? x : valueAt(right.first, (row * right.pitch) + inRow);
      if (reduction.operation != Operation::ExclusiveSum)
        accumulator.add(x, y);
      if (!reduction.isScan())
        continue;
      const Wide result = valueAt(reduction.result, index * reduction.result.size);
      if (index + 1 == left.count() || !accumulator.accepts(result))
        return accumulator.compare(result, index);
      if (reduction.operation == Operation::ExclusiveSum)
        accumulator.add(x, y);
    }
  }
  return accumulator.compare(valueAt(reduction.result, 0), 0);
}

} // namespace cutidy::runtime
