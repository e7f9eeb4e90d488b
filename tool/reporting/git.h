#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>

namespace cutidy::tool {

/// What git prints when run in `folder`. An error has the first line of its complaint.
llvm::Expected<std::string> git(llvm::StringRef folder, llvm::ArrayRef<llvm::StringRef> arguments);

/// The commit that `name` stands for, if git is there and knows one.
std::optional<std::string> findCommit(llvm::StringRef folder, llvm::StringRef name);

/// Where HEAD's history left that of `ref`. An error says how to get what a clone lacks.
llvm::Expected<std::string> findMergeBase(llvm::StringRef folder, llvm::StringRef ref);

} // namespace cutidy::tool
