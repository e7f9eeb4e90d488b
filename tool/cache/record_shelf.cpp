#include "tool/cache/record_shelf.h"

#include "support/files.h"

#include <llvm/Support/MemoryBuffer.h>

namespace cutidy::tool {

driver::RecordStore::Shelf recordShelf(const std::optional<Cache> &cache) {
  if (!cache)
    return {};
  // Key on a hash of the whole executable, since a change to any part of it can change a finding.
  const auto self = llvm::MemoryBuffer::getFile("/proc/self/exe", /*IsText=*/false,
                                                /*RequiresNullTerminator=*/false);
  if (!self)
    return {};
  const auto keyOf =
      [build = std::to_string(support::digest((*self)->getBuffer()))](llvm::StringRef file) {
        return Cache::keyFor("records " + build + file.str());
      };
  return {.load = [cache, keyOf](llvm::StringRef file) { return cache->load(keyOf(file)); },
          .save = [cache, keyOf](llvm::StringRef file,
                                 llvm::StringRef bytes) { cache->store(keyOf(file), bytes); }};
}

} // namespace cutidy::tool
