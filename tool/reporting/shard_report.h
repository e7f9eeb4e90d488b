#pragma once

#include "report/merge.h"
#include "tool/lint/snapshot.h"

#include <map>

namespace cutidy::tool {

/// What a shard's JSON report carries for `merge`: its snapshot, and the text of its files.
/// `root` is the report's, so that the checkout may be elsewhere when it is read.
llvm::Expected<std::string> packShard(const Snapshot &snapshot, const std::string &root);

struct JoinedShards {
  Snapshot snapshot;
  std::map<std::string, std::string> texts; ///< By path.
};

/// Joins what the shards carry. Empty if another build of cutidy packed it, whose IR may differ.
llvm::Expected<std::optional<JoinedShards>>
joinShards(llvm::ArrayRef<const report::NamedDocument *> shards);

} // namespace cutidy::tool
