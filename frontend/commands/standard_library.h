#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>
#include <vector>

/// The machine's C and C++ headers, which every parse needs.
namespace cutidy::frontend {

/// Clang takes the newest GCC, even one that came without C++, as on many Ubuntu machines. This
/// gives the flag that names the newest with C++ then, and otherwise none.
std::vector<std::string> flagsForStandardLibrary(const std::string &usr = "/usr");

/// Fails if one of the headers is a standard one that is in none of the folders. A parse can miss
/// one that is there, as when a C file includes <iostream>.
llvm::Error requireStandardLibrary(llvm::ArrayRef<std::string> headers,
                                   llvm::ArrayRef<std::string> systemFolders);

} // namespace cutidy::frontend
