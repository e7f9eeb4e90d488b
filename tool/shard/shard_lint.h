#pragma once

#include "tool/lint/lint.h"
#include "tool/shard/shard.h"

namespace cutidy::tool {

/// Gives this shard's part of the findings that a whole lint would give. It parses its own files,
/// and then only those others that could change their findings.
llvm::Expected<LintOutcome> lintShard(Linter &linter, Shard shard, ParsePool &pool);

} // namespace cutidy::tool
