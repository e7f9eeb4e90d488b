#pragma once

#include "tool/base/arguments.h"

namespace cutidy::tool {

int runLanguageServer(Arguments arguments);

} // namespace cutidy::tool
