#include "runtime/shadow/heap_map.h"

namespace cutidy::runtime {

void HeapMap::insert(const HeapBlock &block) {
  Shard &shard = block.size > stretch ? largeShard() : smallShard(block.start);
  const std::scoped_lock lock(shard.mutex);
  shard.blocks.insert_or_assign(block.start, block);
}

std::optional<HeapBlock> HeapMap::erase(Address start) {
  for (Shard *shard : {&smallShard(start), &largeShard()}) {
    const std::scoped_lock lock(shard->mutex);
    if (const auto node = shard->blocks.extract(start))
      return node.mapped();
  }
  return std::nullopt;
}

std::optional<HeapBlock> HeapMap::find(Address address) {
  for (Shard *shard : {&smallShard(address), &largeShard(), &smallShard(address - stretch)}) {
    const std::scoped_lock lock(shard->mutex);
    const auto after = shard->blocks.upper_bound(address);
    if (after == shard->blocks.begin())
      continue;
    if (const HeapBlock &block = std::prev(after)->second; address - block.start < block.size)
      return block;
  }
  return std::nullopt;
}

void HeapMap::forEach(const std::function<void(const HeapBlock &)> &visit) {
  for (Shard &shard : shards_) {
    const std::scoped_lock lock(shard.mutex);
    for (const auto &[start, block] : shard.blocks)
      visit(block);
  }
}

void HeapMap::lock() {
  for (Shard &shard : shards_)
    shard.mutex.lock();
}

void HeapMap::unlock() {
  for (Shard &shard : shards_)
    shard.mutex.unlock();
}

} // namespace cutidy::runtime
