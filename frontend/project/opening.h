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
    std::string file; ///< The header's path, if it is one of the project's.
    bool isLibrary = false;
  };
  const SourceScan *scan = nullptr;
  std::vector<Target> targets;
};

/// The "opening" of `main`: the headers that it includes before any code or macro of its own, each
/// listed after those that it opens with itself. Including any leading part of this list ahead of
/// the file changes nothing, so that part can be precompiled.
std::vector<LeadingHeader> findOpening(const std::string &main,
                                       const llvm::StringMap<IncludeNode> &nodes);

} // namespace cutidy::frontend
