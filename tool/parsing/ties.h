#pragma once

#include "frontend/project/project.h"

#include <set>
#include <string>

namespace cutidy::tool {

/// Those of `others` that could be in one program with any of `chosen`: a chain of shared headers,
/// and of names that one file declares and another declares or defines, leads from one to the
/// other. It goes by the text under every `#if`, so it takes too many files and never too few.
std::set<std::string> tiedFiles(frontend::Project &project, const std::set<std::string> &chosen,
                                const std::set<std::string> &others);

} // namespace cutidy::tool
