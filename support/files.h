#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <string>

namespace cutidy::support {

llvm::Expected<std::string> readFile(llvm::StringRef path);

/// Readers see the old bytes or the new, never a part. An existing file keeps its permissions, and
/// a link is written through.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef bytes);

/// A 64-bit hash of the bytes. It is never 0, so that 0 can mean "no file".
std::uint64_t digest(llvm::StringRef bytes);

} // namespace cutidy::support
