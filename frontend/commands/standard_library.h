#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

/// The machine's C and C++ headers, which every parse needs.
namespace cutidy::frontend {

/// The flags that point Clang at a GCC with C++ headers. Clang picks the newest GCC even if it was
/// installed without C++, as on many Ubuntu machines. In that case this returns a flag that names
/// the newest GCC that has C++. Otherwise it returns nothing.
std::vector<std::string> flagsForStandardLibrary(const std::string &usr = "/usr");

/// Fails if one of `headers`, which a parse did not find, is a standard header that is in none of
/// `systemFolders`. The folders are searched again because a parse can miss a header that is
/// installed, as when a C file includes <iostream>.
llvm::Error requireStandardLibrary(llvm::ArrayRef<std::string> headers,
                                   llvm::ArrayRef<std::string> systemFolders);

} // namespace cutidy::frontend
