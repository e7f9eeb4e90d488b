#pragma once

#include "runtime/process/modules.h"
#include "runtime/shadow/block_map.h"
#include "runtime/shadow/heap_map.h"
#include "runtime/shadow/stream_order.h"

#include <array>
#include <atomic>

namespace cutidy::runtime {

/// What is known of the block or area of memory that contains an address.
struct Region {
  Space space = Space::Unknown;
  Address start = 0;
  std::size_t size = 0; ///< 0 where the extent is unknown.
  Block *block = nullptr;
  const SavedTrace *allocatedAt = nullptr;

  [[nodiscard]] bool isLiveBlock() const { return block != nullptr && !block->freed; }
  [[nodiscard]] std::size_t roomAt(Address address) const {
    return address - start < size ? size - (address - start) : 0;
  }
};

/// The shadow state: what we know of the program's memory and of its queued GPU work.
class Shadow {
public:
  /// Only `heap`, `noteMapping` and the atomic may be used without the checker's lock.
  HeapMap heap;
  BlockMap blocks;
  ModuleTable modules;
  StreamOrder streams;
  int captures = 0; ///< The number of stream captures in progress.

  std::atomic<bool> hasRegisteredMemory = false;
  bool hasManagedVariables = false;

  /// Set once kernels may reach pointers that we did not see passed or copied to them, such as
  /// those in managed or pinned memory.
  bool kernelsSeeHostTables = false;

  Region locate(Address address);

  /// The region that the word at `address` points to. That address must be readable.
  Region pointeeOf(Address address);

  Block &add(const Block &block);

  /// A quick filter for pointers: every pointer passes it, and most other data does not.
  [[nodiscard]] bool mayBeAddress(Address word) const {
    return high.contains(word) || lowBlocks_.contains(word) || lowHost_.contains(word);
  }

  /// Calls `visit(offset, word)` for each aligned word that may be a pointer.
  template <class Visit>
  void forEachAddressIn(Address data, std::size_t bytes, Visit visit) const {
    for (std::size_t offset = 0; offset + sizeof(Address) <= bytes; offset += sizeof(Address))
      if (const auto word = load<Address>(data + offset); mayBeAddress(word))
        visit(offset, word);
  }

  /// Treats every existing block as written. Call this after work whose writes we cannot track.
  void assumeAllWritten() { writtenUntil_ = blocks.lastSerial(); }

  [[nodiscard]] bool isUnwritten(const Block &block) const {
    return !block.written && block.serial > writtenUntil_ && captures == 0;
  }

  /// The code at `caller` has mapped writable memory.
  void noteMapping(Address caller);

  /// Whether the program may keep pointers where the leak scan does not look: in `__managed__`
  /// variables, or in mappings of its own, as interpreters and garbage collectors do.
  [[nodiscard]] bool hasUnseenMemory() const;

  /// Updates the list of loaded libraries and the bounds of the heap.
  void refresh();

private:
  /// Where Linux puts position-independent programs, their heaps, stacks and mappings.
  static constexpr Range high{Address{1} << 44U, Address{1} << 47U};

  std::array<std::atomic<Address>, 64> mappers_{};
  Range lowBlocks_;
  Range lowHost_;
  std::uint64_t writtenUntil_ = 0;
};

} // namespace cutidy::runtime
