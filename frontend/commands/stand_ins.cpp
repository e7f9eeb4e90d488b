#include "frontend/commands/stand_ins.h"

#include "support/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cutidy::frontend {

std::string standInFor(llvm::StringRef folder, llvm::StringRef name) {
  if (std::string own = support::joinPath(folder, name); llvm::sys::fs::is_regular_file(own))
    return own;
  if (name.starts_with("/") || name.contains(".."))
    return "";
  while (!(name = llvm::sys::path::parent_path(name)).empty())
    if (std::string shared = support::joinPath(folder, name) + "/any_header.h";
        llvm::sys::fs::is_regular_file(shared))
      return shared;
  return "";
}

} // namespace cutidy::frontend
