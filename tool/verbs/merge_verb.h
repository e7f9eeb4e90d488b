#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runMerge(Arguments arguments);

} // namespace cutidy::tool
