#pragma once

#include "checks/support/check.h"

namespace cutidy::checks {

/// Notes where the variable that a call at `site` is given as its size was last set, and makes
/// that line a cause. Does nothing for any other argument.
void noteSizeVariable(Draft &draft, const Site &site, const ir::Argument *size);

} // namespace cutidy::checks
