#pragma once

#include "frontend/commands/command.h"

namespace cutidy::frontend {

/// Splits the words of `line` again at each no-break space (U+00A0), which a command pasted from a
/// web page can have instead of a space. One inside a quoted string, or in the name of an existing
/// file, is kept.
std::vector<std::string> partedAtOddSpaces(const CommandLine &line);

} // namespace cutidy::frontend
