#pragma once

#include "analysis/link/program.h"
#include "checks/lint.h"
#include "frontend/project/project.h"
#include "tool/shard/shard.h"

#include <llvm/ADT/DenseMap.h>

#include <set>
#include <string>

namespace cutidy::tool {

/// A shard's own files: one of `count` stretches of about equal work, in order of path, which keeps
/// a program's files together. Only the files' names and code count, so it is the same anywhere.
std::set<std::string> shareOf(frontend::Project &project, Shard shard);

/// Picks for each finding the one file whose shard reports it. Every shard that comes across the
/// finding picks the same, and that file's shard is sure to come across it.
class Origins {
public:
  /// `starts` are the files that are parsed for their own sake, not for that of another.
  Origins(const analysis::Program &program, const std::set<std::string> &starts);

  /// The unit whose analysis made the claim. Null if that is not known.
  [[nodiscard]] const ir::Unit *unitOf(const checks::Claim &claim) const;
  /// The start that is fewest calls away from the unit. Null if there is none.
  [[nodiscard]] const ir::Unit *startOf(const ir::Unit *unit) const;

private:
  const std::set<std::string> &starts_;
  llvm::DenseMap<std::pair<ir::Name, unsigned>, const ir::Unit *> firstWithLine_;
  /// For each unit, those whose shards would parse it.
  llvm::DenseMap<const ir::Unit *, llvm::SmallSetVector<const ir::Unit *, 4>> leadingTo_;
};

} // namespace cutidy::tool
