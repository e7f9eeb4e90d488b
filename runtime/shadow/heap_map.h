#pragma once

#include "runtime/process/trace.h"

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

namespace cutidy::runtime {

struct HeapBlock {
  Address start = 0;
  std::size_t size = 0;
  Address caller = 0;
  const SavedTrace *allocatedAt = nullptr;
};

/// The live blocks of `malloc`. Threads share it through a lock for each stretch of addresses.
class HeapMap {
public:
  void insert(const HeapBlock &block);
  std::optional<HeapBlock> erase(Address start);

  /// The block that holds `address`.
  std::optional<HeapBlock> find(Address address);

  void forEach(const std::function<void(const HeapBlock &)> &visit);

  void lock();
  void unlock();

private:
  struct Shard {
    std::mutex mutex;
    std::map<Address, HeapBlock> blocks;
  };

  /// A block no larger than this starts in the stretch of any of its bytes, or in the one before.
  static constexpr std::size_t stretch = std::size_t{1} << 16U;
  static constexpr std::size_t smallShards = 64;

  Shard &smallShard(Address address) { return shards_[(address / stretch) % smallShards]; }
  Shard &largeShard() { return shards_.back(); }

  std::array<Shard, smallShards + 1> shards_;
};

} // namespace cutidy::runtime
