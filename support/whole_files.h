#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>

namespace cutidy::support {

struct Replacement {
  llvm::StringRef path;
  llvm::StringRef bytes;
};

/// Whether the new bytes have to be on the disk before the old are given up.
enum class Durability : std::uint8_t { Cached, Synced };

/// Gives each regular file its new bytes, or none of them if one cannot be written. Ctrl-C and its
/// kin wait until that is done, so they leave no temporary file. A file keeps its permissions, and
/// a link is written through.
llvm::Error replaceFiles(llvm::ArrayRef<Replacement> files, Durability durability);

} // namespace cutidy::support
