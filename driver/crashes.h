#pragma once

#include "analysis/ir/function.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::driver {

/// Runs `analyse`. If that crashes, raises an LLVM fatal error that names `entry`. The run cannot
/// go on, since the thread may have held a lock that the others need.
void nameOnCrash(const ir::Function &entry, llvm::function_ref<void()> analyse);

} // namespace cutidy::driver
