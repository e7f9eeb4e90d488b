#include "analysis/formulas/search.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>

#include <random>

namespace cutidy::analysis {
namespace {

constexpr Range domain = {-3, 8};
constexpr Range signedByte = {-128, 127};

/// Random formulas of two variables, each with its value at every point, worked out in plain C++.
class RandomFormulas {
public:
  struct Sample {
    Formula formula = 0;
    std::vector<std::int64_t> values; ///< In the order of `x`, then `y`.
  };

  Sample any(int depth) {
    if (depth == 0)
      return leaf();
    const Sample a = any(depth - 1);
    const Sample b = any(static_cast<int>(random() % depth));
    const std::int64_t k = 1 + static_cast<std::int64_t>(random() % 4);
    const auto with = [&](Operator op) { return formulas.binary(op, a.formula, b.formula); };
    const auto by = [&](Operator op) {
      return formulas.binary(op, a.formula, formulas.constant(k));
    };
    const auto sample = [&](Formula formula, auto compute) {
      Sample result{formula};
      for (const auto [left, right] : llvm::zip(a.values, b.values))
        result.values.push_back(compute(left, right));
      return result;
    };
    // NOLINTBEGIN(*-signed-bitwise): the formulas model these operators on signed numbers.
    const std::array choices = {
        sample(with(Operator::Add), std::plus()),
        sample(with(Operator::Subtract), std::minus()),
        sample(with(Operator::Multiply), std::multiplies()),
        sample(with(Operator::And), std::bit_and()),
        sample(with(Operator::Or), std::bit_or()),
        sample(with(Operator::Xor), std::bit_xor()),
        sample(with(Operator::Less), std::less()),
        sample(with(Operator::Equal), std::equal_to()),
        sample(with(Operator::Minimum), [](auto l, auto r) { return std::min(l, r); }),
        sample(with(Operator::Maximum), [](auto l, auto r) { return std::max(l, r); }),
        sample(by(Operator::Divide), [&](auto l, auto) { return l / k; }),
        sample(by(Operator::Remainder), [&](auto l, auto) { return l % k; }),
        sample(by(Operator::ShiftLeft), [&](auto l, auto) { return l << k; }),
        sample(by(Operator::ShiftRight), [&](auto l, auto) { return l >> k; }),
        sample(formulas.fit(a.formula, signedByte),
               [](auto l, auto) { return ((l + 128) & 255) - 128; }),
        sample(formulas.either(formulas.truth(a.formula), formulas.truth(b.formula)),
               std::logical_or()),
        sample(formulas.choose(formulas.truth(a.formula), b.formula, formulas.constant(k)),
               [&](auto l, auto r) { return l != 0 ? r : k; })};
    // NOLINTEND(*-signed-bitwise)
    return choices.at(random() % choices.size());
  }

  Formulas formulas;
  Formula x = formulas.variable(domain);
  Formula y = formulas.variable(domain);

private:
  Sample leaf() {
    const std::size_t which = random() % 3;
    const auto number = static_cast<std::int64_t>(random() % 9) - 2;
    Sample sample{std::array{x, y, formulas.constant(number)}.at(which)};
    for (const std::int64_t first : llvm::seq_inclusive(domain.low, domain.high))
      for (const std::int64_t second : llvm::seq_inclusive(domain.low, domain.high))
        sample.values.push_back(std::array{first, second, number}.at(which));
    return sample;
  }

  // A failure must repeat.
  // NOLINTNEXTLINE(*-random-generator-seed, *-static-initialization)
  static inline std::mt19937_64 random{5};
};

TEST_CASE(
    "a search finds the first point that trying them all finds, or shows that there is none") {
  for (int round = 0; round < 1'500; ++round) {
    RandomFormulas random;
    const RandomFormulas::Sample sample = random.any(3);
    const Range wanted = Range{0, round % 3} + Range::exactly(round % 11 - 3);
    const Box box{{random.x, domain}, {random.y, domain}};
    std::size_t steps = 1'000;
    const SearchResult result =
        search(random.formulas, box, {random.x, random.y}, {{sample.formula, wanted}}, steps);

    INFO("round " << round);
    const auto first =
        llvm::find_if(sample.values, [&](auto value) { return wanted.contains(value); });
    if (first == sample.values.end()) {
      REQUIRE(result.kind == SearchResult::Kind::Impossible);
      continue;
    }
    REQUIRE(result.kind == SearchResult::Kind::Found);
    constexpr std::int64_t width = domain.high - domain.low + 1;
    const std::int64_t position = first - sample.values.begin();
    REQUIRE(result.point.lookup(random.x) == Range::exactly(domain.low + position / width));
    REQUIRE(result.point.lookup(random.y) == Range::exactly(domain.low + position % width));
  }
}

TEST_CASE("a goal that depends on a variable which is not searched is undecided") {
  Formulas formulas;
  const Formula index = formulas.variable({0, 3});
  const Formula isBelow = formulas.binary(Operator::Less, index, formulas.variable({0, 9}));
  std::size_t steps = 100;
  CHECK(search(formulas, Box(), index, {{isBelow, {1, 1}}}, steps).kind ==
        SearchResult::Kind::Undecided);
}

TEST_CASE("a guard is the same again after branches meet, and keeps the tests that it implies") {
  Formulas formulas;
  const Formula outer =
      formulas.binary(Operator::Less, formulas.variable({}), formulas.variable({}));
  const Formula inner = formulas.either(formulas.unknownCondition(), formulas.unknownCondition());
  const Formula taken = formulas.both(outer, inner);
  CHECK(formulas.either(taken, formulas.both(outer, formulas.negation(inner))) == outer);
  CHECK(formulas.impliedTests(taken) == llvm::SmallVector<Test>{{outer, true}});
}

} // namespace
} // namespace cutidy::analysis
