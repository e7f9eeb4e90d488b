#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runDoctor(Arguments arguments);

} // namespace cutidy::tool
