#include "runtime/protocol/event.h"
#include "runtime/shadow/block_map.h"
#include "runtime/shadow/heap_map.h"

#include <catch2/catch_test_macros.hpp>

namespace cutidy::runtime {
namespace {

TEST_CASE("heap map: any byte finds its block, across stretches and at any size") {
  HeapMap heap;
  for (const std::size_t size : {1, 100, 65536, 65537, 1 << 24}) {
    constexpr Address start = 0x1FFF0;
    CAPTURE(size);
    heap.insert({start, size});
    CHECK(heap.find(start + size - 1).value_or(HeapBlock{}).start == start);
    CHECK_FALSE(heap.find(start + size));
    CHECK_FALSE(heap.find(start - 1));
    CHECK(heap.erase(start));
    CHECK_FALSE(heap.find(start));
  }
}

TEST_CASE("block map: a new block replaces the freed ones that it overlaps") {
  BlockMap blocks;
  for (const Address start : {1000, 2000, 3000})
    blocks.release(blocks.insert({.start = start, .size = 1000}), {});
  blocks.insert({.start = 1500, .size = 1000});
  CHECK(blocks.find(1000) == nullptr);
  CHECK_FALSE(blocks.find(2000)->freed);
  CHECK(blocks.find(3000)->freed);
  CHECK(blocks.liveCount() == 1);
}

TEST_CASE("block map: it remembers a bounded number of freed blocks, and every live one") {
  BlockMap blocks;
  blocks.release(blocks.insert({.start = 16, .size = 16}), {});
  blocks.insert({.start = 16, .size = 16});
  for (Address i = 2; i < 3 * BlockMap::freedBlocksKept; ++i)
    blocks.release(blocks.insert({.start = 16 * i, .size = 16}), {});
  CHECK(blocks.size() == BlockMap::freedBlocksKept + 1);
  CHECK_FALSE(blocks.find(16)->freed);
}

TEST_CASE("journal: an event survives encoding, and is not read until it is whole") {
  const Event event{.kind = EventKind::HostAccess,
                    .check = "cuda-pitch",
                    .message = std::string("two\nlines\0", 10),
                    .stack = {{"/bin/a b", 1, 2, 3}},
                    .remarks = {{"allocated", {{"", 4}}}},
                    .buffer = HostBuffer{5, "m", 6, 7, true},
                    .counter = 8,
                    .proviso = Proviso::OwnCall};
  const std::string bytes = encode(event) + encode({});
  for (std::size_t length = 0; length < encode(event).size(); ++length) {
    std::string_view part(bytes.data(), length);
    REQUIRE_FALSE(decode(part));
    REQUIRE(part.size() == length);
  }
  std::string_view rest = bytes;
  CHECK(decode(rest) == event);
  CHECK(decode(rest) == Event{});
  CHECK(rest.empty());
}

} // namespace
} // namespace cutidy::runtime
