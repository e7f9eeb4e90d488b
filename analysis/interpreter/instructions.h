#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Runs the current instruction, which is no jump, on each path.
void execute(Machine &machine, States &states);

/// Starts the life of one of the running function's locals. `length` is for an array that has no
/// fixed one.
void declare(Machine &machine, State &state, std::size_t local, const Value &length);

} // namespace cutidy::analysis
