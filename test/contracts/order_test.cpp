#include "contracts/order.h"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <bitset>
#include <random>
#include <vector>

namespace cutidy::test {
namespace {

using contracts::Stream;

constexpr std::size_t steps = 48;
constexpr std::array<Stream, 5> streams = {
    {{0, true}, {1, true}, {2, true}, {3, false}, {4, false}}};

/// The rules written out as sets of operations, with no clocks.
struct Sets {
  using Set = std::bitset<steps>;

  std::array<Set, streams.size()> before{};
  std::array<Set, 2> events{};
  Set finished;

  Set &enqueue(const Stream &stream) {
    Set &own = before.at(stream.id);
    for (const Stream &other : streams)
      if (stream.isBlocking && other.isBlocking && (stream.id == 0 || other.id == 0))
        own |= before.at(other.id);
    return own;
  }
};

TEST_CASE("vector clocks order just what CUDA's rules do") {
  std::minstd_rand random(7); // NOLINT(*-msc32-c, *-msc51-cpp, *-random-generator-seed)
  for (int program = 0; program < 200; ++program) {
    contracts::Order order;
    Sets sets;
    std::vector<contracts::Ticket> work;
    bool agrees = true;
    while (work.size() < steps) {
      const Stream &stream = streams.at(random() % streams.size());
      const std::uint64_t event = random() % sets.events.size();
      const auto kind = random() % 16;
      if (kind < 3) {
        order.record(event, stream);
        sets.events.at(event) = sets.enqueue(stream);
      } else if (kind < 6) {
        order.await(stream, event);
        sets.enqueue(stream) |= sets.events.at(event);
      } else if (kind == 6) {
        order.finishStream(stream);
        sets.finished |= sets.enqueue(stream);
      } else if (kind == 7) {
        order.finishEvent(event);
        sets.finished |= sets.events.at(event);
      } else {
        const Sets::Set earlier = sets.enqueue(stream).set(work.size()) | sets.finished;
        work.push_back(order.enqueue(stream));
        for (std::size_t index = 0; index < work.size(); ++index)
          agrees &= order.precedes(work[index], stream) == earlier[index] &&
                    order.isFinished(work[index]) == sets.finished[index];
      }
    }
    CAPTURE(program);
    REQUIRE(agrees);
  }
}

} // namespace
} // namespace cutidy::test
