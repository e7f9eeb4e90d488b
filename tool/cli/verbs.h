#pragma once

#include "tool/cli/console.h"
#include "tool/cli/option_parser.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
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

/// Answers `--help` and bad options itself; otherwise returns the status of `act`.
int withOperands(const OptionParser &parser, Arguments arguments,
                 llvm::function_ref<int(Operands)> act, int badUsageStatus = exitCouldNotDo);

/// Takes the words after the program's name.
int runCommandLine(Arguments arguments);

} // namespace cutidy::tool
