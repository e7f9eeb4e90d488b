#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::report {

/// Each line's `primaryLocationLineHash`, as GitHub's upload action computes it. That action warns
/// of every result that has any other value.
std::vector<std::string> githubLineHashes(llvm::StringRef bytes);

} // namespace cutidy::report
