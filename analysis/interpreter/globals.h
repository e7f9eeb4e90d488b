#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Runs a Global instruction. A global enters a path's state when the path first names it.
void touchGlobal(Machine &machine, States &states);

/// Forgets the globals that `writer` may write, or all of them if it is null.
void forgetGlobals(Machine &machine, State &state, const Routine *writer, const Evidence &why);

/// Runs the destructors that come after `main`.
void destroyGlobals(Machine &machine, States states);

} // namespace cutidy::analysis
