#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runExplain(Arguments arguments);

} // namespace cutidy::tool
