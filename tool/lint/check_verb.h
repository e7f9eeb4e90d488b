#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runCheck(Arguments arguments);

} // namespace cutidy::tool
