#pragma once

#include "tool/parsing/file_selection.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

namespace cutidy::tool {

/// One of the runs that split a lint between them.
struct Shard {
  unsigned index = 1; ///< From 1 to `count`.
  unsigned count = 1;

  /// Reads "K/N".
  static llvm::Expected<Shard> parse(llvm::StringRef text);

  /// The files that this shard parses. The split depends on the files' order and not on their
  /// absolute paths, so it is the same on any machine.
  [[nodiscard]] std::vector<ChosenFile> shareOf(llvm::ArrayRef<ChosenFile> files,
                                                frontend::Project &project) const;
  /// Whether item number `position` of `total` is in this shard's contiguous share.
  [[nodiscard]] bool has(std::size_t position, std::size_t total) const {
    return position * count / total + 1 == index;
  }
};

} // namespace cutidy::tool
