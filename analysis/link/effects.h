#pragma once

#include "analysis/link/routine.h"

#include <llvm/ADT/ArrayRef.h>

namespace cutidy::analysis {

/// Adds to each routine's own effects those of all that it uses, and sets its weight and cycle.
void spreadEffects(llvm::MutableArrayRef<Routine> routines);

} // namespace cutidy::analysis
