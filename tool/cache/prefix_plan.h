#pragma once

#include "frontend/parse/job.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace cutidy::tool {

struct PrefixChoice {
  std::string key;         ///< Empty for no prefix.
  std::size_t headers = 0; ///< How many of the file's early headers it holds.
};

/// Picks a precompiled prefix for each file: the longest run of its early headers that is built
/// already, or that enough files with the same flags share to repay building it.
std::vector<PrefixChoice> choosePrefixes(llvm::ArrayRef<const frontend::ParseJob *> jobs,
                                         const frontend::Environment &environment,
                                         llvm::function_ref<bool(const std::string &key)> isBuilt);

} // namespace cutidy::tool
