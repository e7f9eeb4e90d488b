#pragma once

#include "report/finding.h"
#include "tool/run/symbols/symboliser.h"

#include <optional>
#include <vector>

namespace cutidy::tool {

/// A fault that a program ran into.
struct Diagnosis {
  report::Finding finding;
  std::vector<SourceFrame> stack; ///< Every frame, library ones too, for suppressions.
  /// The user's lines in the stacks of the fault and its notes.
  std::vector<report::Location> lines;
};

/// Turns a `Fault` or `HostAccess` event into a finding with source locations. Empty if the debug
/// information shows that nothing is wrong, or the event's proviso does not hold.
std::optional<Diagnosis> diagnose(const runtime::Event &event, Symboliser &symboliser);

} // namespace cutidy::tool
