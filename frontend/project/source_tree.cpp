#include "frontend/project/source_tree.h"

#include "frontend/project/ignored_folders.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <deque>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool holdsAny(llvm::StringRef folder, std::initializer_list<llvm::StringRef> names) {
  return llvm::any_of(names, [&](llvm::StringRef name) { return fs::exists(folder + "/" + name); });
}

/// Adds a folder to the right list of `listing` if it is to be left out, and says whether it is.
bool leaveOut(const std::string &folder, IgnoredFolders &ignored, Listing &listing) {
  if (isGenerated(folder))
    return true;
  const llvm::StringRef name = path::filename(folder);
  const bool isHidden = name.starts_with(".");
  const bool isIgnored = ignored.contains(folder);
  if ((isHidden || name == "build" || name == "_deps" || name == "node_modules") &&
      !ignored.hasTrackedSource(folder)) {
    if (!isHidden || !isIgnored)
      listing.skipped.push_back({folder, isIgnored});
    return true;
  }
  if (isIgnored)
    listing.ignored.push_back(folder);
  return isIgnored;
}

} // namespace

FileKind kindOf(llvm::StringRef path) {
  // These are what nvcc leaves behind under `--keep`.
  if (path::filename(path).contains(".cudafe1."))
    return FileKind::Other;
  // `.C` is C++ and `.c` is C. For all other extensions, case does not matter.
  if (path.ends_with(".C"))
    return FileKind::Cxx;
  return llvm::StringSwitch<FileKind>(path::extension(path).lower())
      .Case(".c", FileKind::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++"}, FileKind::Cxx)
      .Case(".cu", FileKind::Cuda)
      .Cases({".h", ".hpp", ".hh", ".hxx", ".cuh", ".inl"}, FileKind::Header)
      .Default(FileKind::Other);
}

Listing listFiles(const std::string &folder, std::size_t limit) {
  Listing listing;
  IgnoredFolders ignored(folder);
  for (std::deque<std::string> left = {folder}; !left.empty() && listing.files.size() < limit;
       left.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator it(left.front(), error, /*follow_symlinks=*/false), end;
         it != end && !error; it.increment(error)) {
      const fs::file_type type = it->type();
      if (type == fs::file_type::directory_file && !leaveOut(it->path(), ignored, listing))
        left.push_back(it->path());
      else if (type == fs::file_type::regular_file)
        listing.files.push_back(it->path());
      else if (type == fs::file_type::symlink_file && fs::is_regular_file(it->path()))
        listing.files.push_back(support::realPath(it->path()));
    }
    if (error)
      listing.unreadable.push_back(left.front());
  }
  std::ranges::sort(listing.files);
  listing.files.erase(llvm::unique(listing.files), listing.files.end());
  return listing;
}

std::vector<std::string> listFilesToInclude(const std::string &folder, std::size_t limit) {
  Listing listing = listFiles(folder, limit);
  llvm::StringSet<> names;
  for (const std::string &file : listing.files)
    names.insert(path::filename(file));
  for (const std::string &ignored : listing.ignored)
    if (listing.files.size() < limit)
      for (std::string &file : listFilesToInclude(ignored, limit - listing.files.size()))
        if (!names.contains(path::filename(file)))
          listing.files.push_back(std::move(file));
  return std::move(listing.files);
}

std::vector<std::string> listSkippedSources(const std::string &folder) {
  // Such a folder can be a package manager's store, which is not worth a long search.
  constexpr std::size_t mostEntries = 20'000;
  std::vector<std::string> sources;
  std::size_t entries = 0;
  for (std::deque<std::string> left = {folder}; !left.empty() && entries < mostEntries;
       left.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator it(left.front(), error, /*follow_symlinks=*/false), end;
         it != end && !error; it.increment(error), ++entries) {
      if (it->type() == fs::file_type::directory_file && !isGenerated(it->path()))
        left.push_back(it->path());
      else if (it->type() == fs::file_type::regular_file && kindOf(it->path()) != FileKind::Other)
        sources.push_back(it->path());
    }
  }
  std::ranges::sort(sources);
  return sources;
}

bool isGenerated(const std::string &folder) {
  return llvm::is_contained<llvm::StringRef>({".git", ".hg", ".svn", "CMakeFiles"},
                                             path::filename(folder)) ||
         isBuildFolder(folder) || holdsAny(folder, {"CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"});
}

bool isBuildFolder(const std::string &folder) {
  return holdsAny(folder, {"CMakeCache.txt", "meson-info"}) &&
         !holdsAny(folder, {"CMakeLists.txt", "meson.build"});
}

std::string projectRoot(const std::string &folder) {
  for (llvm::StringRef above = folder; !above.empty(); above = path::parent_path(above))
    if (holdsAny(above, {".git", ".hg", ".svn"}))
      return above.str();

  const std::string here = support::realPath(".");
  llvm::StringRef root = here != "/" && support::isInside(folder, here) ? here : folder;
  while (path::parent_path(root).size() > 1 &&
         (path::filename(root) == "src" ||
          holdsAny(path::parent_path(root), {"CMakeLists.txt", "Makefile", "meson.build"})))
    root = path::parent_path(root);
  return root.str();
}

} // namespace cutidy::frontend
