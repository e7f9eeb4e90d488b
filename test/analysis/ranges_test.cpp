#include "analysis/values/facts.h"

#include <catch2/catch_test_macros.hpp>

#include <llvm/Support/CheckedArithmetic.h>

#include <array>
#include <random>

namespace cutidy::analysis {
namespace {

constexpr int rounds = 2'000;

class Numbers {
public:
  std::int64_t small(std::int64_t limit) {
    return static_cast<std::int64_t>(random_() % (2 * limit + 1)) - limit;
  }

  /// Often next to where 32 or 64 bits overflow. The two that stand for no bound are left out.
  std::int64_t any() {
    constexpr std::array<std::int64_t, 6> edges = {0,         0,         1LL << 31,
                                                   1LL << 32, 1LL << 62, Range::highest - 9};
    return (edges.at(random_() % edges.size()) + small(7)) * (flip() ? 1 : -1);
  }

  Range around(std::int64_t value) {
    const std::int64_t other = any();
    const Range range = flip() ? Range::exactly(value) : Range::exactly(value).hull({other, other});
    return {small(3) == 0 ? Range::lowest : range.low, small(3) == 0 ? Range::highest : range.high};
  }

  bool flip() { return random_() % 2 == 0; }

private:
  std::mt19937_64 random_{3}; // NOLINT(bugprone-random-generator-seed): a failure must repeat.
};

/// Random expressions, with C's operators, and the value of each for one choice of the inputs.
class Expressions {
public:
  struct Sample {
    Polynomial formula;
    std::int64_t value = 0;
  };

  explicit Expressions(Numbers &numbers) : numbers_(numbers) {
    for (const auto [index, input] : llvm::enumerate(inputs_))
      input = {symbols.fresh(Definition::Input, 1, static_cast<std::int64_t>(index)),
               numbers.small(9)};
  }

  Sample make(int depth) {
    if (depth == 0) {
      const std::int64_t constant = numbers_.small(5);
      return numbers_.small(1) == 0 ? Sample{constant, constant}
                                    : inputs_.at(numbers_.small(1) + 1);
    }
    const Sample first = make(depth - 1);
    const Sample second = make(numbers_.flip() ? depth - 1 : 0);
    const std::int64_t a = first.value;
    const std::int64_t b = second.value;
    const auto derived = [&](Definition definition, std::int64_t value) {
      return Sample{symbols.derived(definition, first.formula, second.formula), value};
    };
    switch (numbers_.small(5) + 5) {
    case 0:
      return b != 0 ? derived(Definition::Divide, a / b) : first;
    case 1:
      return b != 0 ? derived(Definition::Remainder, a % b) : first;
    case 2:
      return derived(Definition::Minimum, std::min(a, b));
    case 3:
      return derived(Definition::Maximum, std::max(a, b));
    case 4:
      return derived(Definition::And, a & b);
    case 5:
      return {symbols.derived(Definition::Zero, first.formula, 0, {0, 1}), a == 0 ? 1 : 0};
    case 6:
      return {symbols.derived(Definition::Positive, first.formula, 0, {0, 1}), a > 0 ? 1 : 0};
    case 7:
      return {first.formula * second.formula, a * b};
    case 8:
      return {first.formula - second.formula, a - b};
    default:
      return {first.formula + second.formula, a + b};
    }
  }

  Symbols symbols;

private:
  Numbers &numbers_;
  std::array<Sample, 3> inputs_;
};

} // namespace

TEST_CASE("arithmetic on ranges holds the result for any of their members") {
  Numbers numbers;
  for (int round = 0; round < rounds; ++round) {
    const std::int64_t a = numbers.any();
    const std::int64_t b = numbers.any();
    const Range left = numbers.around(a);
    const Range right = numbers.around(b);
    CAPTURE(a, b, left.low, left.high, right.low, right.high);
    if (const auto sum = llvm::checkedAdd(a, b))
      REQUIRE((left + right).contains(*sum));
    if (const auto difference = llvm::checkedSub(a, b))
      REQUIRE((left - right).contains(*difference));
    if (const auto product = llvm::checkedMul(a, b)) {
      REQUIRE((left * right).contains(*product));
      REQUIRE((b == 0 || numbers.around(*product).dividedBy(b).contains(a)));
    }
  }
}

TEST_CASE("ranges are a lattice") {
  Numbers numbers;
  for (int round = 0; round < rounds; ++round) {
    const std::int64_t member = numbers.any();
    const Range a = numbers.around(member);
    const Range b = numbers.around(numbers.any());
    const Range c = numbers.around(numbers.any());
    REQUIRE(a.hull(b) == b.hull(a));
    REQUIRE(a.hull(b).hull(c) == a.hull(b.hull(c)));
    REQUIRE(a.meet(a.hull(b)) == a);
    REQUIRE(a.hull(b).contains(member));
    REQUIRE(a.meet(b).contains(member) == b.contains(member));
  }
}

TEST_CASE("a polynomial with large coefficients is right or unknown") {
  Numbers numbers;
  const Polynomial x = Polynomial::of(1);
  int known = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::array<std::int64_t, 4> c = {numbers.any(), numbers.any(), numbers.any(),
                                           numbers.any()};
    const std::int64_t at = numbers.small(1);
    const Polynomial left = x * c[0] + c[1];
    const Polynomial right = x * c[2] - c[3];
    const __int128_t a = (__int128_t{c[0]} * at) + c[1];
    const __int128_t b = (__int128_t{c[2]} * at) - c[3];
    CAPTURE(c, at);
    if (const auto difference = (left - right).substituted(1, at).constant())
      REQUIRE((*difference == a - b));
    if (const auto product = (left * right).substituted(1, at).constant()) {
      REQUIRE((*product == a * b));
      ++known;
    }
    if (const auto quotient = left.dividedExactlyBy(right).substituted(1, at).constant())
      REQUIRE((*quotient * b == a));
  }
  CHECK(known > rounds / 20);
}

TEST_CASE("facts about quotients, masks and comparisons never rule out the true value") {
  Numbers numbers;
  int decided = 0;
  for (int round = 0; round < rounds; ++round) {
    INFO("round " << round);
    Expressions expressions(numbers);
    Facts facts(expressions.symbols);
    std::vector<Expressions::Sample> samples;
    for (int count = 0; count < 8; ++count) {
      const auto [formula, value] = samples.emplace_back(expressions.make(count % 3));
      if (numbers.flip())
        REQUIRE(facts.assumeTruth(formula, value != 0));
      else
        REQUIRE(facts.assume(formula, {value - std::abs(numbers.small(2)), value + 1}));
      samples.push_back(expressions.make(2));
    }
    for (const auto &[formula, value] : samples) {
      REQUIRE(facts.range(formula).contains(value));
      REQUIRE(facts.truth(formula).value_or(value != 0) == (value != 0));
      REQUIRE(facts.resolve(formula).constant().value_or(value) == value);
      decided += facts.truth(formula) ? 1 : 0;
    }
  }
  CHECK(decided > rounds);
}

} // namespace cutidy::analysis
