#pragma once

#include "tool/cli/verbs.h"

namespace cutidy::tool {

int runLanguageServer(Arguments arguments);

} // namespace cutidy::tool
