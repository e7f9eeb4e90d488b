#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runSanitized(Arguments arguments);

} // namespace cutidy::tool
