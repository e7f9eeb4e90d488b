#pragma once

#include "frontend/parse/job.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace cutidy::tool {

/// The cache keys of a job's possible prefixes (precompiled headers). Element n is the key of the
/// one that holds its first n leading headers.
std::vector<std::string> prefixKeys(const frontend::ParseJob &job,
                                    const frontend::Environment &environment);

struct PlannedPrefix {
  std::size_t job = 0; ///< The index of one job that will use it.
  std::size_t headers = 0;
};

/// Chooses the prefixes that enough jobs share to be worth building. They come in rounds, each of
/// which may build on earlier ones. `keys` has each job's `prefixKeys`.
std::vector<std::vector<PlannedPrefix>>
planPrefixes(llvm::ArrayRef<const frontend::ParseJob *> jobs,
             llvm::ArrayRef<std::vector<std::string>> keys,
             llvm::function_ref<bool(const std::string &key)> isBuilt);

} // namespace cutidy::tool
