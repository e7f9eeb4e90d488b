#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>

namespace cutidy::support {

/// "1 file", "2 files".
std::string counted(std::size_t count, llvm::StringRef noun);

/// "a, b and 3 more".
std::string listed(llvm::ArrayRef<std::string> items, std::size_t limit);

/// Makes untrusted text safe to print, by replacing what could control a terminal or forge a line
/// of output: control characters, bidirectional overrides, and bytes that are not UTF-8.
std::string harmless(llvm::StringRef text);

} // namespace cutidy::support
