#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::support {

std::string joinPath(llvm::StringRef folder, llvm::StringRef name);

/// Makes a path absolute, and resolves its links if it exists. A relative path starts at `base`, or
/// else at the working directory.
std::string realPath(llvm::StringRef path, llvm::StringRef base = "");

/// A path for messages: relative to the working directory, if it is inside it.
std::string displayPath(llvm::StringRef path);

/// Whether `path` is `folder` or lies below it. Both are real paths.
bool isInside(llvm::StringRef path, llvm::StringRef folder);
bool isInsideAny(llvm::StringRef path, llvm::ArrayRef<std::string> folders);

/// The folders in `folder`, and the links there, whose names start with `prefix`. Sorted.
std::vector<std::string> foldersIn(llvm::StringRef folder, llvm::StringRef prefix = "");

/// The distance between two paths in the folder tree, as (steps up, steps down), for sorting by
/// nearness.
std::pair<unsigned, unsigned> pathDistance(llvm::StringRef from, llvm::StringRef to);

} // namespace cutidy::support
