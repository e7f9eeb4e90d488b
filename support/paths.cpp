#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace cutidy::support {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::vector<std::string> foldersIn(llvm::StringRef folder, llvm::StringRef prefix) {
  std::vector<std::string> found;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; it != end && !error; it.increment(error))
    if (it->type() != fs::file_type::regular_file && path::filename(it->path()).starts_with(prefix))
      found.push_back(it->path());
  std::ranges::sort(found);
  return found;
}

std::string joinPath(llvm::StringRef folder, llvm::StringRef name) {
  if (folder.empty() || path::is_absolute(name))
    return name.str();
  return (folder + (folder.ends_with("/") ? "" : "/") + name).str();
}

std::string realPath(llvm::StringRef path, llvm::StringRef base) {
  llvm::SmallString<256> joined(joinPath(base, path));
  llvm::SmallString<256> real;
  if (!fs::real_path(joined, real))
    return real.str().str();
  if (!fs::make_absolute(joined))
    path::remove_dots(joined, /*remove_dot_dot=*/true);
  return joined.str().str();
}

std::string displayPath(llvm::StringRef path) {
  const std::string here = realPath(".");
  if (here == "/" || !isInside(path, here))
    return path.str();
  return path == here ? "." : path.drop_front(here.size() + 1).str();
}

bool isInside(llvm::StringRef path, llvm::StringRef folder) {
  return path.consume_front(folder) && (path.empty() || path.front() == '/' || folder == "/");
}

bool isInsideAny(llvm::StringRef path, llvm::ArrayRef<std::string> folders) {
  return llvm::any_of(folders, [&](const std::string &folder) { return isInside(path, folder); });
}

std::pair<unsigned, unsigned> pathDistance(llvm::StringRef from, llvm::StringRef to) {
  const auto [up, down] =
      std::mismatch(path::begin(from), path::end(from), path::begin(to), path::end(to));
  return {std::distance(up, path::end(from)), std::distance(down, path::end(to))};
}

} // namespace cutidy::support
