#pragma once

#include "checks/support/draft.h"

namespace cutidy::driver {

/// Whether the function at `site` looks for the very error that the draft's fault gives, as a test
/// of error handling does, or is run by a test that asserts a failure. Returning the error is not
/// looking for it.
bool expectsItsError(const checks::Draft &draft, const analysis::Site &site);

} // namespace cutidy::driver
