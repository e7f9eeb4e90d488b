#pragma once

#include "frontend/commands/command.h"

namespace cutidy::frontend {

/// The words, parted again at each no-break space that a web page put for a space. One inside a
/// string, or in the name of a file that exists, stays.
std::vector<std::string> partedAtOddSpaces(const CommandLine &line);

} // namespace cutidy::frontend
