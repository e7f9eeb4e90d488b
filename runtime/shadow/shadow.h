#pragma once

#include "runtime/process/modules.h"
#include "runtime/shadow/block_map.h"
#include "runtime/shadow/heap_map.h"
#include "runtime/shadow/stream_order.h"

#include <array>
#include <atomic>

namespace cutidy::runtime {

/// What is known of the memory around an address.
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

/// Our picture of the program's memory and queued work.
class Shadow {
public:
  /// Only `heap`, `noteMapping` and the atomic may be used without the checker's lock.
  HeapMap heap;
  BlockMap blocks;
  ModuleTable modules;
  StreamOrder streams;
  int captures = 0; ///< Streams whose calls are being recorded into a graph rather than run.

  std::atomic<bool> hasRegisteredMemory = false;
  bool hasManagedVariables = false;

  /// Kernels can find pointers that were never passed or copied to them.
  bool kernelsSeeHostTables = false;

  Region locate(Address address);

  /// The region that the word at `address` points to. That address must be readable.
  Region pointeeOf(Address address);

  Block &add(const Block &block);

  /// A quick test that most data fails and every pointer passes.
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

  /// For work whose writes we cannot follow.
  void assumeAllWritten() { writtenUntil_ = blocks.lastSerial(); }

  [[nodiscard]] bool isUnwritten(const Block &block) const {
    return !block.written && block.serial > writtenUntil_ && captures == 0;
  }

  /// The code at `caller` has mapped writable memory.
  void noteMapping(Address caller);

  /// Whether the program keeps data where we do not look, as interpreters and collectors do.
  [[nodiscard]] bool hasUnseenMemory() const;

  /// Catches up with loaded libraries and the heap's growth.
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
