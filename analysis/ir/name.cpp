#include "analysis/ir/name.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <mutex>

namespace cutidy::ir {

Name::Name(llvm::StringRef text) {
  static std::mutex mutex;
  static llvm::StringMap<bool, llvm::BumpPtrAllocator> pool;
  if (text.empty())
    return;
  const std::scoped_lock lock(mutex);
  entry_ = &*pool.try_emplace(text).first;
}

} // namespace cutidy::ir
