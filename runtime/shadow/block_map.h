#pragma once

#include "contracts/memory.h"
#include "runtime/process/trace.h"
#include "runtime/shadow/stream_order.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace cutidy::runtime {

using contracts::Space;

/// The function name and call stack of an operation on a block, such as its allocation.
struct Deed {
  std::string_view function;
  const SavedTrace *trace = nullptr;
};

/// A pointer to pageable memory that was copied into a block.
struct HeldPointer {
  std::size_t offset = 0;
  Address value = 0;
  Deed copied;
};

/// Queued work that uses a block.
struct BlockUse {
  StreamUse work;
  const SavedTrace *trace = nullptr;
  Address start = 0;
  std::size_t width = 0; ///< Of one row; 0 if it is not known which bytes are used, or how.
  std::size_t rows = 1;
  std::size_t pitch = 0;
  Address source = 0; ///< What a copy fills the bytes from.
  bool writes = false;
};

/// Memory that CUDA allocated or registered.
struct Block {
  Address start = 0;
  std::size_t size = 0; ///< 1 for a device variable, whose size the runtime API does not reveal.
  Space space = Space::Unknown;
  std::string_view family; ///< Its allocator's family; empty if the program need not release it.
  const void *context = nullptr; ///< Destroying this context releases the block.
  std::size_t width = 0;         ///< The width of a row, in a pitched block.
  std::size_t pitch = 0;
  std::uint64_t serial = 0; ///< The allocation's sequence number, from 1.
  Deed allocated;
  Deed released;
  const SavedTrace *blamed = nullptr; ///< The stack of the reported use after release, if any.
  StreamUse lastUse;
  std::vector<BlockUse> uses; ///< The latest ones that may race with others.
  std::optional<HeldPointer> heldPointer;
  bool freed = false;
  bool written = false;
  bool escaped = false; ///< Its address is stored where the leak scan does not look.
  bool lost = false;
  bool inGraph = false; ///< Allocated during stream capture, so the graph sets its lifetime.
  bool isPooled = false;

  [[nodiscard]] Address end() const { return start + size; }
};

inline constexpr std::string_view registeredFamily = "cudaHostRegister";

/// The live blocks, and the most recently freed ones.
class BlockMap {
public:
  static constexpr std::size_t freedBlocksKept = 4096;

  /// Adds a block, dropping any known blocks that overlap it.
  Block &insert(Block block);
  void release(Block &block, Deed deed);
  void erase(const Block &block);

  /// Drops all freed blocks. Call this when their addresses may have been reused by an allocation
  /// that we did not see.
  void forgetFreed();

  /// The block, live or freed, that holds `address`.
  Block *find(Address address);

  /// The last block that starts at or below `address`.
  Block *atOrBelow(Address address);

  template <class Visit>
  void forEachLive(Visit visit) {
    // Look up the next block afresh each time: `visit` may erase its block, or release it, which
    // can evict a freed one.
    for (auto at = blocks_.begin(); at != blocks_.end();) {
      const Address start = at->first;
      if (!at->second.freed)
        visit(at->second);
      at = blocks_.upper_bound(start);
    }
  }

  [[nodiscard]] std::size_t size() const { return blocks_.size(); }
  [[nodiscard]] std::size_t liveCount() const { return liveCount_; }
  [[nodiscard]] std::uint64_t lastSerial() const { return lastSerial_; }

private:
  struct Freed {
    Address start;
    std::uint64_t serial;
  };

  void forgetOldestFreed();

  std::map<Address, Block> blocks_;
  std::deque<Freed> freed_;
  std::size_t liveCount_ = 0;
  std::uint64_t lastSerial_ = 0;
};

} // namespace cutidy::runtime
