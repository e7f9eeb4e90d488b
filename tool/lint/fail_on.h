#pragma once

#include "report/finding.h"
#include "tool/lint/lint_request.h"

namespace cutidy::tool {

/// Declares `--fail-on`, which writes to `failOn`.
void addFailOnOption(OptionParser &parser, FailOn &failOn);

/// Whether the finding gives status 1.
bool fails(const report::Finding &finding, FailOn failOn);

} // namespace cutidy::tool
