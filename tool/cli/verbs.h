#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cutidy::tool {

using Arguments = llvm::ArrayRef<std::string>;

struct Verb {
  llvm::StringRef name;
  llvm::StringRef summary;
  int (*run)(Arguments arguments); ///< Takes the words after the verb; returns the exit status.
};

llvm::ArrayRef<Verb> verbs();

/// Takes the words after the program's name.
int runCommandLine(Arguments arguments);

} // namespace cutidy::tool
