#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Loses what a call that is not followed can touch. With a `body` that is what its summary names,
/// and otherwise all that the arguments and the globals lead to.
void skipCall(Machine &machine, State &state, const ir::Call &call, const Routine *body,
              Reason reason);

/// Runs a MayCall instruction.
void skipUnparsedCall(Machine &machine, State &state);

/// See `Calls::handOver`.
void handOver(Machine &machine, State &state, const ir::Call &call, const ir::Argument &argument,
              const Polynomial &unknown);

} // namespace cutidy::analysis
