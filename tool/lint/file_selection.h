#pragma once

#include "contracts/contract.h"
#include "frontend/parse/parser.h"
#include "frontend/project/project.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace cutidy::tool {

struct ParsedProgram {
  std::vector<ir::Unit> units;                       ///< In order of path.
  std::map<std::string, frontend::ParsedFile> files; ///< Their units have moved to `units`.
};

/// Gives one result for each job, in order.
using ParseJobs = llvm::function_ref<std::vector<frontend::ParsedFile>(
    llvm::ArrayRef<const frontend::ParseJob *>)>;

/// Why files are about to be parsed.
enum class Occasion : std::uint8_t { UsesCuda, Leftover, Related };
/// May take some of them away.
using Narrow = llvm::function_ref<void(std::set<std::string> &files, Occasion)>;

/// Parses the files that use CUDA, then those that use or define what the first do, and no others.
/// To name a function with a contract in `own` is to use CUDA.
ParsedProgram parseWhatMatters(frontend::Project &project, ParseJobs parseJobs,
                               llvm::ArrayRef<contracts::Contract> own, Narrow narrow = {});

} // namespace cutidy::tool
