#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runDoctor(Arguments arguments);

} // namespace cutidy::tool
