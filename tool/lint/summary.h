#pragma once

#include "tool/lint/outcome.h"

namespace cutidy::tool {

/// Why a file was analysed only in part.
std::string describe(const frontend::Gaps &gaps);

/// Tells on standard error what was found, what was guessed, and what was not seen and why.
/// Under `--quiet` it tells only what accounts for status 2.
void printSummary(const LintOutcome &outcome, const LintRequest &request);

std::string describe(const driver::Unfinished &unfinished);

} // namespace cutidy::tool
