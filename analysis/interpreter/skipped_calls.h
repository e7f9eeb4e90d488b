#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Forgets all that a call may change, in place of following it. If there is a `body`, its summary
/// says what that is. Otherwise it is all that is reachable from the arguments and the globals.
void skipCall(Machine &machine, State &state, const ir::Call &call, const Routine *body,
              Reason reason);

/// Runs a MayCall instruction.
void skipUnparsedCall(Machine &machine, State &state);

/// A library may call a function that it is given, and that may wait for queued work, as in
/// `std::for_each(first, last, cudaStreamSynchronize)`.
void allowForWaitInCallback(Machine &machine, State &state, const ir::Call &call);

/// See `Calls::handOver`.
void handOver(Machine &machine, State &state, const ir::Call &call, const ir::Argument &argument,
              const Polynomial &unknown);

} // namespace cutidy::analysis
