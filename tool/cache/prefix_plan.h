#pragma once

#include "frontend/parse/job.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace cutidy::tool {

/// Element n names the prefix with the job's first n leading headers.
std::vector<std::string> prefixKeys(const frontend::ParseJob &job,
                                    const frontend::Environment &environment);

struct PlannedPrefix {
  std::size_t job = 0; ///< One of those that will use it.
  std::size_t headers = 0;
};

/// The prefixes that enough of the jobs share to repay building them. Each round may build on the
/// ones before it. `keys` has those of each job.
std::vector<std::vector<PlannedPrefix>>
planPrefixes(llvm::ArrayRef<const frontend::ParseJob *> jobs,
             llvm::ArrayRef<std::vector<std::string>> keys,
             llvm::function_ref<bool(const std::string &key)> isBuilt);

} // namespace cutidy::tool
