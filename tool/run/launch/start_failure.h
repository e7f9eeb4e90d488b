#pragma once

#include "tool/run/launch/child.h"

#include <string>
#include <vector>

namespace cutidy::tool {

/// Why the loader cannot start a program, a sentence for each cause; none if it can.
std::vector<std::string> loaderProblems(const Child &child);

/// Why no CUDA call was seen in a program that did start.
std::string explainSilence(const Child &child, bool hostDevice);

} // namespace cutidy::tool
