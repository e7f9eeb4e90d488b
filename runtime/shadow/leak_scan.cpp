#include "runtime/shadow/leak_scan.h"

#include "runtime/protocol/vendor.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <unordered_set>
#include <vector>

namespace cutidy::runtime {
namespace {

constexpr std::size_t chunkBytes = std::size_t{64} << 10U;
constexpr std::size_t costOfARead = 1024;
constexpr std::size_t depthOfOtherStacks = std::size_t{256} << 10U;

/// Adds the other threads' stacks to `roots`: the main stack, and each mapping just above a guard
/// page, which is how a thread's stack looks.
void addOtherStacks(std::vector<Range> &roots) {
  std::ifstream maps("/proc/self/maps");
  Range guard;
  for (std::string line; std::getline(maps, line);) {
    char *rest = nullptr;
    Range range;
    range.start = std::strtoull(line.c_str(), &rest, 16);
    range.end = std::strtoull(rest + 1, &rest, 16);
    const std::string_view access(rest + 1, 4);
    const bool guarded = guard.end == range.start && guard.end - guard.start <= chunkBytes;
    if (access == "rw-p" && (guarded || line.ends_with("[stack]")) &&
        !range.contains(addressOf(&guard)))
      roots.push_back({std::max(range.start, range.end - depthOfOtherStacks), range.end});
    guard = access == "---p" ? range : Range{};
  }
}

/// The memory to scan for pointers. That of the CUDA runtime, the driver and cutidy is left out,
/// since they keep a pointer to every block.
std::vector<Range> findRoots(Shadow &shadow, Address stackPointer) {
  std::vector<Range> roots{{stackPointer, currentStack().end}};
  addOtherStacks(roots);
  for (const Module &module : listModules())
    if (!isPlumbing(module.path))
      roots.insert(roots.end(), module.data.begin(), module.data.end());
  shadow.heap.forEach([&](const HeapBlock &block) {
    const Module *caller = shadow.modules.find(block.caller);
    if (caller == nullptr || !isPlumbing(caller->path))
      roots.push_back({block.start, block.start + block.size});
  });
  shadow.blocks.forEachLive([&](const Block &block) {
    if (block.space == Space::Pinned || block.space == Space::Managed)
      roots.push_back({block.start, block.end()});
  });
  return roots;
}

bool collectReached(Shadow &shadow, Range root, std::vector<char> &chunk,
                    std::unordered_set<const Block *> &reached) {
  for (Address at = root.start; at < root.end; at += chunk.size()) {
    const std::size_t bytes = std::min(chunk.size(), root.end - at);
    if (!tryRead(at, chunk.data(), bytes))
      return false;
    shadow.forEachAddressIn(addressOf(chunk.data()), bytes, [&](std::size_t, Address word) {
      // A pointer to one past the end also keeps a block reachable, unless another starts there.
      const Block *block = shadow.blocks.atOrBelow(word);
      if (block != nullptr && word <= block->end())
        reached.insert(block);
    });
  }
  return true;
}

} // namespace

void LeakScanner::beforeAllocation(Shadow &shadow) {
  if (shadow.blocks.liveCount() < nextScanAt_ || bytesLeft_ == 0)
    return;
  nextScanAt_ = shadow.blocks.liveCount() + std::max<std::size_t>(shadow.blocks.liveCount() / 2, 1);

  __builtin_unwind_init(); // Spills the registers, which may hold the only pointer to a block.
  const Address here = addressOf(__builtin_alloca(sizeof(Address)));
  if (!currentStack().contains(here) || shadow.hasUnseenMemory())
    return;
  const std::vector<Range> roots = findRoots(shadow, here);
  for (const Range &root : roots)
    bytesLeft_ -= std::min(bytesLeft_, root.end - root.start + costOfARead);
  if (bytesLeft_ == 0)
    return;

  std::vector<char> chunk(chunkBytes);
  std::unordered_set<const Block *> reached;
  for (const Range &root : roots)
    if (!collectReached(shadow, root, chunk, reached))
      return;
  shadow.blocks.forEachLive([&](Block &block) {
    block.lost = !block.escaped && !block.family.empty() && !reached.contains(&block);
  });
}

} // namespace cutidy::runtime
