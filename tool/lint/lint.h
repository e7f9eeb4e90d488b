#pragma once

#include "tool/lint/linter.h"
#include "tool/lint/snapshot_lint.h"

namespace cutidy::tool {

/// One lint from start to end, with what it worked on.
struct Lint {
  /// Runs a lint, and prints nothing but progress. Fails if the request is invalid, or if there is
  /// nothing to analyse. `request` must outlive the result. With `share`, it parses only that
  /// shard's files, and gives only the findings that the other shards' files could not refute.
  static llvm::Expected<std::unique_ptr<Lint>> run(const LintRequest &request,
                                                   std::optional<Shard> share = std::nullopt);

  std::unique_ptr<Linter> linter;
  Snapshot snapshot;
  std::optional<SnapshotLint> analysed;
  LintOutcome outcome;
};

} // namespace cutidy::tool
