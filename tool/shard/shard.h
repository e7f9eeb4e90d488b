#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace cutidy::tool {

/// One of the runs that split a lint between them.
struct Shard {
  unsigned index = 1; ///< From 1 to `count`.
  unsigned count = 1;

  /// Reads "K/N".
  static llvm::Expected<Shard> parse(llvm::StringRef text);
};

} // namespace cutidy::tool
