#pragma once

#include "tool/base/console.h"
#include "tool/base/option_parser.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::tool {

/// The command-line words after a verb (a subcommand, such as `run`).
using Arguments = llvm::ArrayRef<std::string>;

/// Parses `arguments` and returns the status of `act`, unless there is `--help` or a bad option,
/// which it handles itself.
int withOperands(const OptionParser &parser, Arguments arguments,
                 llvm::function_ref<int(Operands)> act, int badUsageStatus = exitCouldNotDo);

} // namespace cutidy::tool
