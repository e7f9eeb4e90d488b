#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// Why a call is not worth following, or `Reason::None` if it is. Every function is analysed as an
/// entry as well, so a call is followed only for what the caller knows or needs to know.
Reason reasonToSkip(const Machine &machine, const States &states, const ir::Call &call,
                    const Routine &callee);

} // namespace cutidy::analysis
