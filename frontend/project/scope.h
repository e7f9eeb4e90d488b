#pragma once

#include "frontend/commands/database.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <set>
#include <string>
#include <vector>

namespace cutidy::frontend {

/// What the paths on a command line stand for. All paths are real.
struct Scope {
  std::set<std::string> files;         ///< The sources and headers to report on.
  std::set<std::string> named;         ///< Those of them that were given one by one.
  std::vector<std::string> roots;      ///< The projects that they belong to.
  std::vector<std::string> unreadable; ///< Folders.
  Database database;
  std::vector<std::string> databasePaths;
  bool takesEveryFile = false; ///< Even a source that seems to have nothing to do with CUDA.
};

/// `buildPath` names the database. Without it, one is looked for if `findDatabase` is set.
llvm::Expected<Scope> resolveScope(llvm::ArrayRef<std::string> paths, const std::string &buildPath,
                                   bool findDatabase);

} // namespace cutidy::frontend
