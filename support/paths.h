#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::support {

std::string joinPath(llvm::StringRef folder, llvm::StringRef name);

/// Absolute, with links resolved if it exists. A relative path starts at `base`, or else at the
/// working directory.
std::string realPath(llvm::StringRef path, llvm::StringRef base = "");

/// Relative to the working directory if it is inside it.
std::string displayPath(llvm::StringRef path);

/// Whether `path` is `folder` or lies below it. Both are real paths.
bool isInside(llvm::StringRef path, llvm::StringRef folder);
bool isInsideAny(llvm::StringRef path, llvm::ArrayRef<std::string> folders);

/// Orders paths by how far they are from `from`: first by steps up, then by steps down.
std::pair<unsigned, unsigned> pathDistance(llvm::StringRef from, llvm::StringRef to);

} // namespace cutidy::support
