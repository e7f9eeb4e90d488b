#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runConfirm(Arguments arguments);

} // namespace cutidy::tool
