#include "runtime/reductions/reference.h"

#include <catch2/catch_test_macros.hpp>

#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

namespace cutidy::runtime {
namespace {

using reduction::operandOf;

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

template <class T, class R>
bool agrees(Operation operation, const std::vector<T> &input, R result) {
  const Array array{operandOf(input.data()), input.size()};
  return compareWithReference({operation, array, array, operandOf(&result)}).agrees;
}

TEST_CASE("reference: integers must be exact") {
  const std::vector<int> values{3, -4, 12};
  for (const auto &[operation, answer] : {std::pair{Operation::Sum, 11},
                                          {Operation::Min, -4},
                                          {Operation::Max, 12},
                                          {Operation::Dot, 169},
                                          {Operation::AbsoluteSum, 19}}) {
    CHECK(agrees(operation, values, answer));
    CHECK_FALSE(agrees(operation, values, answer + 1));
    CHECK_FALSE(agrees(operation, values, answer + 0.001));
  }
  const std::vector<std::int64_t> large{std::int64_t{1} << 62, 1};
  CHECK(agrees(Operation::Sum, large, large[0] + 1));
  CHECK_FALSE(agrees(Operation::Sum, large, large[0]));
}

TEST_CASE("reference: unsigned sums wrap, and signed sums may not") {
  CHECK(agrees(Operation::Sum, std::vector<unsigned>{4000000000U, 4000000000U}, 3705032704U));
  CHECK_FALSE(agrees(Operation::Sum, std::vector<int>{2000000000, 2000000000}, -294967296));
}

TEST_CASE("reference: a mean or norm may be rounded") {
  CHECK(agrees(Operation::Mean, std::vector<int>{1, 1, 2}, 4.0F / 3));
  CHECK(agrees(Operation::Mean, std::vector<int>{1, 1, 2}, 1));
  CHECK_FALSE(agrees(Operation::Mean, std::vector<int>{1, 1, 2}, 1.334F));
  CHECK(agrees(Operation::Norm, std::vector<float>{1, 1}, std::sqrt(2.0F)));
  CHECK_FALSE(agrees(Operation::Norm, std::vector<float>{1, 1}, 1.4143F));
}

TEST_CASE("reference: any order of float additions is within the bound, and a lost term is not") {
  std::vector<float> values(1000);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = 1.0F + 1.0F / static_cast<float>(i + 1);
  CHECK(agrees(Operation::Sum, values, std::accumulate(values.begin(), values.end(), 0.0F)));
  CHECK(agrees(Operation::Sum, values, std::accumulate(values.rbegin(), values.rend(), 0.0F)));
  CHECK_FALSE(
      agrees(Operation::Sum, values, std::accumulate(values.begin(), values.end() - 1, 0.0F)));
}

TEST_CASE("reference: under cancellation the bound follows the terms, not the sum") {
  const std::vector<float> values{1e8F, 1, -1e8F};
  CHECK(agrees(Operation::Sum, values, 0.0F));
  CHECK(agrees(Operation::Sum, values, 1.0F));
  CHECK_FALSE(agrees(Operation::Sum, values, 100.0F));

  const std::vector<double> wide{1e30, 1, -1e30};
  const double result = 0;
  CHECK(compareWithReference({Operation::Sum, {operandOf(wide.data()), 3}, {}, operandOf(&result)})
            .reference == "1");
}

TEST_CASE("reference: NaN and infinity") {
  CHECK(agrees(Operation::Sum, std::vector{1.0F, notANumber}, notANumber));
  CHECK_FALSE(agrees(Operation::Sum, std::vector{1.0F, notANumber}, 1.0F));
  CHECK_FALSE(agrees(Operation::Sum, std::vector{1.0F, 2.0F}, notANumber));
  CHECK(agrees(Operation::Sum, std::vector{1.0F, infinity}, infinity));
  CHECK_FALSE(agrees(Operation::Sum, std::vector{1.0F, infinity}, 1.0F));
  CHECK(agrees(Operation::Sum, std::vector{infinity, -infinity}, notANumber));
  CHECK(agrees(Operation::Sum, std::vector{3e38F, 3e38F, -3e38F}, infinity));
  CHECK(agrees(Operation::Max, std::vector{1.0F, notANumber}, 1.0F));
  CHECK(agrees(Operation::Max, std::vector{1.0F, notANumber}, notANumber));
  CHECK_FALSE(agrees(Operation::Max, std::vector{1.0F, 2.0F}, notANumber));
}

TEST_CASE("reference: the bound still means something at 10^8 elements") {
  // With a pitch of 0 the same row is read again and again.
  const std::vector<float> row(10000, 1.0F);
  const Array all{operandOf(row.data()), row.size(), row.size(), 0};
  const float saturated = 16777216.0F;
  const Comparison comparison =
      compareWithReference({Operation::Sum, all, {}, operandOf(&saturated)});
  CHECK_FALSE(comparison.agrees);
  CHECK(comparison.reference == "100000000");
  CHECK(comparison.tolerance > 0.0047e8L);
  CHECK(comparison.tolerance < 0.0048e8L);
}

TEST_CASE("reference: a scan is checked at every element") {
  const std::vector<int> values{1, 2, 3, 4};
  const auto compare = [&](Operation operation, const std::vector<int> &results) {
    return compareWithReference(
        {operation, {operandOf(values.data()), 4}, {}, operandOf(results.data())});
  };
  CHECK(compare(Operation::InclusiveSum, {1, 3, 6, 10}).agrees);
  CHECK(compare(Operation::ExclusiveSum, {0, 1, 3, 6}).agrees);
  CHECK_FALSE(compare(Operation::ExclusiveSum, {1, 3, 6, 10}).agrees);
  const Comparison wrong = compare(Operation::InclusiveSum, {1, 3, 7, 10});
  CHECK_FALSE(wrong.agrees);
  CHECK(wrong.index == 2);
  CHECK(wrong.reference == "6");
}

} // namespace
} // namespace cutidy::runtime
