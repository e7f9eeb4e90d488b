#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

/// An editor's buffers. In this process and its forks, `readFile` gives them in place of the disk's
/// bytes, so that every reader of a source sees the same text. Change them from one thread only.
namespace cutidy::support {

/// `path` is real, and need not exist.
void setUnsavedText(llvm::StringRef path, std::string text);
void dropUnsavedText(llvm::StringRef path);

/// Null if the disk's bytes count. `path` may be spelled in any way.
const std::string *unsavedText(llvm::StringRef path);

} // namespace cutidy::support
