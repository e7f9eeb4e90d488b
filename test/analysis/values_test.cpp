#include "analysis/ir/archive.h"
#include "analysis/values/facts.h"

#include <catch2/catch_test_macros.hpp>

#include <random>

namespace cutidy::analysis {
namespace {

/// Random polynomials over three symbols, which also have concrete values.
class Samples {
public:
  Samples() {
    for (const auto [index, symbol] : llvm::enumerate(symbols_))
      symbol = table.fresh(Definition::Input, 1, static_cast<std::int64_t>(index)).symbol();
  }

  void chooseValues() {
    for (std::int64_t &value : values_)
      value = number(6);
  }

  Polynomial polynomial() {
    Polynomial result = number(9);
    for (std::int64_t terms = number(3); terms > 0; --terms)
      result = result + symbol() * number(4) * (number(2) == 0 ? symbol() : 1);
    return result;
  }

  [[nodiscard]] std::int64_t valueOf(Polynomial polynomial) const {
    for (const auto [symbol, value] : llvm::zip(symbols_, values_))
      polynomial = polynomial.substituted(symbol, value);
    return polynomial.constantTerm();
  }

  /// Facts that all hold for the chosen values.
  Facts trueFacts() {
    Facts facts(table);
    for (int count = 0; count < 4; ++count) {
      const Polynomial subject = polynomial();
      const std::int64_t value = valueOf(subject);
      REQUIRE(facts.assume(subject, {value - std::abs(number(3)), value + std::abs(number(3))}));
      const Polynomial comparison = table.derived(Definition::Positive, polynomial(), 0, {0, 1});
      REQUIRE(facts.assumeTruth(comparison, valueOf(table[comparison.symbol()].left) > 0));
    }
    return facts;
  }

  Symbols table;

private:
  std::int64_t number(std::int64_t limit) {
    return static_cast<std::int64_t>(random_() % (2 * limit + 1)) - limit;
  }
  Polynomial symbol() { return Polynomial::of(symbols_.at(random_() % symbols_.size())); }

  std::mt19937_64 random_{1}; // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  std::array<Symbol, 3> symbols_{};
  std::array<std::int64_t, 3> values_{};
};

constexpr int rounds = 500;

} // namespace

TEST_CASE("arithmetic on polynomials agrees with arithmetic on their values") {
  Samples samples;
  for (int round = 0; round < rounds; ++round) {
    samples.chooseValues();
    const Polynomial left = samples.polynomial();
    const Polynomial right = samples.polynomial();
    REQUIRE(samples.valueOf(left - right) == samples.valueOf(left) - samples.valueOf(right));
    REQUIRE(samples.valueOf(left * right) == samples.valueOf(left) * samples.valueOf(right));
    REQUIRE(left + right == right + left);
    if (right != 0)
      REQUIRE((left * right).dividedExactlyBy(right) == left);
  }
}

TEST_CASE("a polynomial that overflows is unknown, and equals nothing") {
  const Polynomial huge = Polynomial(Range::highest) + 1;
  CHECK_FALSE(huge.isKnown());
  CHECK_FALSE((huge * 0).isKnown());
  CHECK(huge != Polynomial::unknown());
  CHECK_FALSE((Polynomial::of(1) + 1).dividedExactlyBy(2).isKnown());
}

TEST_CASE("facts never rule out the true value, before or after a join") {
  Samples samples;
  for (int round = 0; round < rounds; ++round) {
    samples.chooseValues();
    Facts first = samples.trueFacts();
    const Polynomial asked = samples.polynomial();
    const std::int64_t firstValue = samples.valueOf(asked);
    REQUIRE(first.range(asked).contains(firstValue));
    REQUIRE(first.truth(asked).value_or(firstValue != 0) == (firstValue != 0));

    samples.chooseValues();
    first.join(samples.trueFacts());
    REQUIRE(first.range(asked).contains(firstValue));
    REQUIRE(first.range(asked).contains(samples.valueOf(asked)));
  }
}

TEST_CASE("a comparison and its opposite cannot both be assumed") {
  Symbols symbols;
  const Polynomial n = symbols.fresh(Definition::Input, 1, 1);
  const Polynomial m = symbols.fresh(Definition::Input, 1, 2);
  Facts facts(symbols);
  REQUIRE(facts.assumeTruth(symbols.derived(Definition::Positive, n - m, 0, {0, 1}), true));
  CHECK(facts.range(n * 8 - m * 8).low == 8);
  CHECK_FALSE(facts.assume(m - n, Range::atLeast(0)));
}

TEST_CASE("nothing is known of a quotient whose divisor can have no value") {
  Symbols symbols;
  const Polynomial count = symbols.fresh(Definition::Input, 1, 1);
  const Polynomial divisor = symbols.derived(Definition::And, count, 0, Range::atLeast(1));
  const Polynomial quotient = symbols.derived(Definition::Divide, 8, divisor, Range());
  CHECK(Facts(symbols).range(quotient) == Range());
}

TEST_CASE("a unit survives serialising, and no part of one passes for the whole") {
  ir::Unit unit{.file = ir::Name("a.cu")};
  ir::Body body;
  body.code = {{.op = ir::Op::Constant, .number = -7, .name = ir::Name("f")}};
  unit.functions.push_back(ir::Function::make({.key = ir::Name("f")}, body));
  const std::string bytes = ir::serialise(unit);
  const std::optional<ir::Unit> read = ir::deserialise<ir::Unit>(bytes);
  REQUIRE(read);
  CHECK(read->functions.at(0)->body().code.at(0).number == -7);
  CHECK(ir::serialise(*read) == bytes);
  for (std::size_t length = 0; length < bytes.size(); ++length)
    CHECK_FALSE(ir::deserialise<ir::Unit>(bytes.substr(0, length)));
}

} // namespace cutidy::analysis
