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

/// `Synced` calls `fsync` on the new file before it replaces the old one; `Cached` does not.
enum class Durability : std::uint8_t { Cached, Synced };

/// Replaces the contents of regular files: all of them, or none if one cannot be written. Signals
/// such as SIGINT are blocked meanwhile, so that no temporary file is left behind. A file keeps its
/// permissions, and a symbolic link is followed.
llvm::Error replaceFiles(llvm::ArrayRef<Replacement> files, Durability durability);

} // namespace cutidy::support
