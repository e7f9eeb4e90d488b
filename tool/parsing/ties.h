#pragma once

#include "frontend/project/project.h"

#include <set>
#include <string>

namespace cutidy::tool {

/// The files in `others` that could be in one program with a file in `chosen`. Two files are tied
/// if they share a header, or if one declares a name that the other declares or defines, and ties
/// are transitive. The text of every `#if` branch counts, so this errs towards too many files.
std::set<std::string> tiedFiles(frontend::Project &project, const std::set<std::string> &chosen,
                                const std::set<std::string> &others);

} // namespace cutidy::tool
