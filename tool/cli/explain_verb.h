#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runExplain(Arguments arguments);

} // namespace cutidy::tool
