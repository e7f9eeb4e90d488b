#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runMerge(Arguments arguments);

} // namespace cutidy::tool
