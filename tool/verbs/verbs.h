#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

struct Verb {
  llvm::StringRef name;
  llvm::StringRef summary;
  int (*run)(Arguments arguments); ///< Takes the words after the verb; returns the exit status.
};

llvm::ArrayRef<Verb> verbs();

/// Takes the words after the program's name.
int runCommandLine(Arguments arguments);

} // namespace cutidy::tool
