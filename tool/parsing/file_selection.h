#pragma once

#include "frontend/parse/parser.h"
#include "frontend/project/project.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>

#include <string>
#include <vector>

namespace cutidy::tool {

/// A file that a lint may parse on its own.
struct ChosenFile {
  std::string path;
  /// 0 if it is parsed in any case. Otherwise it is a standby, such as a header with CUDA code, and
  /// is parsed only if no file of an earlier round turns out to include it.
  unsigned round = 0;
  bool usesCuda = false;
};

/// Chooses the files that use CUDA, and all that could be in a program with one of them, in order
/// of path. It reads only their text, so every shard makes the same choice. `described` are the
/// functions that the project has contracts for; naming one counts as using CUDA.
std::vector<ChosenFile> chooseFiles(frontend::Project &project, const llvm::StringSet<> &described);

/// The compile database's files outside the scope that seem to define what the `callers` import.
/// With `onlyCuda`, those that do not use CUDA are left out.
std::vector<std::string> chooseCallees(frontend::Project &project,
                                       const llvm::StringSet<> &described,
                                       llvm::ArrayRef<const ir::Unit *> callers, bool onlyCuda);

} // namespace cutidy::tool
