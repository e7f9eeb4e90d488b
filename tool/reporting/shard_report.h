#pragma once

#include "report/merge.h"
#include "tool/lint/snapshot.h"

#include <map>

namespace cutidy::tool {

/// Packs a snapshot and its files' text for a shard's JSON report. `root` is the report's root,
/// which lets `merge` relocate the paths if its checkout is elsewhere.
llvm::Expected<std::string> packShard(const Snapshot &snapshot, const std::string &root);

struct JoinedShards {
  Snapshot snapshot;
  std::map<std::string, std::string> texts; ///< By path.
};

/// Joins what the shards carry. Empty if another build of cutidy packed it, whose IR may differ.
llvm::Expected<std::optional<JoinedShards>>
joinShards(llvm::ArrayRef<const report::NamedDocument *> shards);

} // namespace cutidy::tool
