#pragma once

#include "report/finding.h"
#include "tool/base/option_parser.h"

namespace cutidy::tool {

enum class FailOn : std::uint8_t { Warning, Error, Never };

/// Declares `--fail-on`, which writes to `failOn`.
void addFailOnOption(OptionParser &parser, FailOn &failOn);

/// Whether the finding makes the run exit with status 1.
bool fails(const report::Finding &finding, FailOn failOn);

} // namespace cutidy::tool
