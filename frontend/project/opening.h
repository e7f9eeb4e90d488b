#pragma once

#include "frontend/parse/job.h"
#include "frontend/text/source_scan.h"

#include <llvm/ADT/StringMap.h>

#include <string>
#include <vector>

namespace cutidy::frontend {

/// A project's file, and where each of its `#include` lines leads.
struct IncludeNode {
  struct Target {
    std::string file; ///< Empty unless it is the project's.
    bool isLibrary = false;
  };
  const SourceScan *scan = nullptr;
  std::vector<Target> targets;
};

/// The headers that `main` reads before any code or macro of its own, innermost first. Reading the
/// first few of them ahead of the file changes nothing, so they can be precompiled.
std::vector<LeadingHeader> findOpening(const std::string &main,
                                       const llvm::StringMap<IncludeNode> &nodes);

} // namespace cutidy::frontend
