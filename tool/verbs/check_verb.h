#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runCheck(Arguments arguments);

} // namespace cutidy::tool
