#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>
#include <vector>

namespace cutidy::frontend {

enum class FileKind : std::uint8_t { Other, C, Cxx, Cuda, Header };

FileKind kindOf(llvm::StringRef path);

struct Listing {
  std::vector<std::string> files;      ///< Sorted.
  std::vector<std::string> unreadable; ///< Folders that could not be listed.
  std::vector<std::string> ignored;    ///< The folders that were left out because git ignores them.
};

/// The files below a folder, leaving out hidden folders, build folders, folders that git ignores
/// and links to folders. Gives up once it has `limit`.
Listing listFiles(const std::string &folder, std::size_t limit = SIZE_MAX);

/// The files that an `#include` may refer to: those of `listFiles`, plus each file in a git-ignored
/// folder whose name none of those has. This finds generated and downloaded headers, but not staged
/// copies of the project's own.
std::vector<std::string> listFilesToInclude(const std::string &folder, std::size_t limit);

/// Whether this is an out-of-source build folder of CMake or Meson.
bool isBuildFolder(const std::string &folder);

/// The top of the project that a folder belongs to.
std::string projectRoot(const std::string &folder);

} // namespace cutidy::frontend
