#pragma once

#include "tool/base/console.h"
#include "tool/base/option_parser.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::tool {

/// The words after a verb.
using Arguments = llvm::ArrayRef<std::string>;

/// Answers `--help` and bad options itself; otherwise returns the status of `act`.
int withOperands(const OptionParser &parser, Arguments arguments,
                 llvm::function_ref<int(Operands)> act, int badUsageStatus = exitCouldNotDo);

} // namespace cutidy::tool
