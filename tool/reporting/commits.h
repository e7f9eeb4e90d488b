#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>

namespace cutidy::tool {

/// The commit that `name` stands for, if git is there and knows one.
std::optional<std::string> findCommit(llvm::StringRef folder, llvm::StringRef name);

/// The merge base of HEAD and `ref`. In a shallow clone, the error says how to fetch the history.
llvm::Expected<std::string> findMergeBase(llvm::StringRef folder, llvm::StringRef ref);

} // namespace cutidy::tool
