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

/// The live `malloc` blocks. Thread-safe: it is sharded by address, with a lock for each shard.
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

  /// Blocks up to this size are sharded by `start / stretch`, so a lookup need search only the
  /// address's own stretch and the one before. Larger blocks share one shard.
  static constexpr std::size_t stretch = std::size_t{1} << 16U;
  static constexpr std::size_t smallShards = 64;

  Shard &smallShard(Address address) { return shards_[(address / stretch) % smallShards]; }
  Shard &largeShard() { return shards_.back(); }

  std::array<Shard, smallShards + 1> shards_;
};

} // namespace cutidy::runtime
