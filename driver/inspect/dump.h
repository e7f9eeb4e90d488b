#pragma once

#include "driver/analysis.h"

#include <llvm/Support/raw_ostream.h>

namespace cutidy::driver {

/// Writes the IR and the call summary of each function in the files that `isWanted` accepts.
void dumpIr(Analysis &analysis, llvm::function_ref<bool(llvm::StringRef file)> isWanted,
            llvm::raw_ostream &out);

/// Runs each host function of this name as an entry, and writes every path's variables wherever a
/// line changes them. False if there is no such function.
bool traceFunction(Analysis &analysis, llvm::StringRef name, llvm::raw_ostream &out);

} // namespace cutidy::driver
