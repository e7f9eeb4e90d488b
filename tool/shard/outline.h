#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSet.h>

namespace cutidy::tool {

/// Where a file's words stand, over all branches of its conditionals. It errs towards too many.
struct Outline {
  /// For each word, the macros and functions that have it in their definition. An operator goes by
  /// its class.
  llvm::StringMap<llvm::StringSet<>> enclosing;
  llvm::StringSet<> externals; ///< The words of its `extern` declarations of variables.
  llvm::StringSet<> globals;   ///< The words of its other statements outside functions.
  llvm::StringSet<> declared;  ///< The functions that it declares or defines.
  llvm::StringSet<> inMacros;  ///< The words of its macros, and of their uses outside functions.
  bool includesMacro = false;  ///< As in `#include HEADER`.
};

Outline outlineOf(llvm::StringRef text);

/// False for a keyword that comes before a bracket, and for `main`, which nothing calls.
bool canBeCalled(llvm::StringRef word);

} // namespace cutidy::tool
