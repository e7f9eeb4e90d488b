#pragma once

#include "tool/lint/linter.h"
#include "tool/lint/snapshot_lint.h"

namespace cutidy::tool {

/// One lint from start to end, with what it worked on.
struct Lint {
  /// Prints nothing but progress. Fails if the request, which must outlive the result, is at fault
  /// or if there is nothing to analyse. With `share` it parses only that shard's files, and its
  /// findings are only those that no other file could take back.
  static llvm::Expected<std::unique_ptr<Lint>> run(const LintRequest &request,
                                                   std::optional<Shard> share = std::nullopt);

  std::unique_ptr<Linter> linter;
  Snapshot snapshot;
  std::optional<SnapshotLint> analysed;
  LintOutcome outcome;
};

} // namespace cutidy::tool
