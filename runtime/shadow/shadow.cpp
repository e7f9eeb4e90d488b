#include "runtime/shadow/shadow.h"

#include "runtime/protocol/vendor.h"

#include <algorithm>
#include <sys/auxv.h>
#include <unistd.h>

namespace cutidy::runtime {

Region Shadow::locate(Address address) {
  Block *block = blocks.find(address);
  if (block == nullptr || block->freed) {
    if (const auto found = heap.find(address))
      return {Space::Heap, found->start, found->size, nullptr, found->allocatedAt};
    if (currentStack().contains(address))
      return {Space::Stack};
    if (modules.find(address) != nullptr)
      return {Space::Static};
  }
  if (block == nullptr)
    return {};
  const std::size_t size = block->space == Space::Symbol ? 0 : block->size;
  return {block->space, block->start, size, block, block->allocated.trace};
}

Region Shadow::pointeeOf(Address address) {
  const Address word = address % alignof(Address) == 0 ? load<Address>(address) : 0;
  return mayBeAddress(word) ? locate(word) : Region{};
}

Block &Shadow::add(const Block &block) {
  if (block.start < high.start)
    lowBlocks_ = {lowBlocks_.end == 0 ? block.start : std::min(lowBlocks_.start, block.start),
                  std::max(lowBlocks_.end, block.end())};
  if (block.family == registeredFamily)
    hasRegisteredMemory = true;
  return blocks.insert(block);
}

void Shadow::noteMapping(Address caller) {
  for (std::atomic<Address> &mapper : mappers_)
    if (Address known = 0; mapper.compare_exchange_strong(known, caller) || known == caller)
      return;
}

bool Shadow::hasUnseenMemory() const {
  return hasManagedVariables || mappers_.back() != 0 ||
         std::ranges::any_of(mappers_, [&](Address caller) {
           const Module *module = modules.find(caller);
           return caller != 0 && (module == nullptr ||
                                  (!isPlumbing(module->path) && !isCudaLibrary(module->path)));
         });
}

void Shadow::refresh() {
  modules.refresh();
  static const Address executable = getauxval(AT_PHDR);
  if (executable < high.start)
    lowHost_ = {executable, addressOf(sbrk(0))};
}

} // namespace cutidy::runtime
