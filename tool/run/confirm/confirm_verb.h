#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runConfirm(Arguments arguments);

} // namespace cutidy::tool
