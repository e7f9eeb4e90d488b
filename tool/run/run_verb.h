#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runSanitized(Arguments arguments);

} // namespace cutidy::tool
