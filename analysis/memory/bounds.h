#pragma once

#include "analysis/memory/state.h"

namespace cutidy::analysis {

/// Whether `needed` bytes are more than the `available` ones, taking sizes to be positive. In a
/// loop it is enough that they are in the last iteration.
bool surelyExceeds(const State &state, const Polynomial &offset, const Polynomial &needed,
                   const Polynomial &available);

/// The offset in the last iteration of the loops that are sure to get there.
Polynomial inLastIteration(const State &state, Polynomial value);

} // namespace cutidy::analysis
