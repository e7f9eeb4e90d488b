#pragma once

#include "frontend/text/source_scan.h"

#include "frontend/parse/job.h"
#include <set>
#include <string>
#include <vector>

/// Files include the same costly headers in different orders, among their own. Reading those first,
/// in one order, lets them share a precompiled prefix. It is done with or without a prefix, so that
/// having one changes nothing.
namespace cutidy::frontend {

/// Those of `included` that are costly and depend on nothing before them, costliest first.
std::vector<std::string> chooseEarlyHeaders(const std::set<std::string> &included);

/// Whether the file defines a macro that those headers may have to see.
bool configuresLibraries(const SourceScan &scan);

/// Takes out of the job's opening the library headers that have been read by then, so that files
/// which differ only in naming those share a prefix.
void dropRepeats(ParseJob &job);

} // namespace cutidy::frontend
