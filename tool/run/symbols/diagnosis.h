#pragma once

#include "report/finding.h"
#include "tool/run/symbols/symboliser.h"

#include <optional>
#include <vector>

namespace cutidy::tool {

/// A fault that a program ran into.
struct Diagnosis {
  report::Finding finding;
  std::vector<SourceFrame> stack;      ///< All of it, for suppressions.
  std::vector<report::Location> lines; ///< Of the user's, in the fault's stack and its history's.
};

/// For a Fault or a HostAccess. Empty if the program's files show that nothing is wrong.
std::optional<Diagnosis> diagnose(const runtime::Event &event, Symboliser &symboliser);

} // namespace cutidy::tool
