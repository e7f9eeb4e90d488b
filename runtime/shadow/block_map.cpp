#include "runtime/shadow/block_map.h"

namespace cutidy::runtime {

Block &BlockMap::insert(Block block) {
  for (const Block *old = atOrBelow(block.end() - 1); old != nullptr && old->end() > block.start;
       old = atOrBelow(block.end() - 1))
    erase(*old);
  block.serial = ++lastSerial_;
  ++liveCount_;
  return blocks_.insert_or_assign(block.start, block).first->second;
}

void BlockMap::release(Block &block, Deed deed) {
  block.freed = true;
  block.released = deed;
  --liveCount_;
  freed_.push_back({block.start, block.serial});
  if (freed_.size() > freedBlocksKept)
    forgetOldestFreed();
}

void BlockMap::forgetFreed() {
  while (!freed_.empty())
    forgetOldestFreed();
}

void BlockMap::forgetOldestFreed() {
  const Block *oldest = find(freed_.front().start);
  if (oldest != nullptr && oldest->serial == freed_.front().serial)
    erase(*oldest);
  freed_.pop_front();
}

void BlockMap::erase(const Block &block) {
  if (!block.freed)
    --liveCount_;
  blocks_.erase(Address{block.start});
}

Block *BlockMap::find(Address address) {
  Block *block = atOrBelow(address);
  return block != nullptr && address < block->end() ? block : nullptr;
}

Block *BlockMap::atOrBelow(Address address) {
  const auto after = blocks_.upper_bound(address);
  return after == blocks_.begin() ? nullptr : &std::prev(after)->second;
}

} // namespace cutidy::runtime
