#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Runs the current instruction on each path. Jumps and branches are handled by `run` instead.
void execute(Machine &machine, States &states);

/// Starts the lifetime of a local of the current function. `length` is the number of elements of a
/// variable-length array.
void declare(Machine &machine, State &state, std::size_t local, const Value &length);

} // namespace cutidy::analysis
