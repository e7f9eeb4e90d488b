#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>
#include <vector>

namespace cutidy::frontend {

enum class FileKind : std::uint8_t { Other, C, Cxx, Cuda, Header };

FileKind kindOf(llvm::StringRef path);

struct Listing {
  std::vector<std::string> files;      ///< In order.
  std::vector<std::string> unreadable; ///< Folders.
  std::vector<std::string> ignored;    ///< The folders that were left out because git ignores them.
};

/// The files below a folder, leaving out hidden folders, build folders, folders that git ignores
/// and links to folders. Gives up once it has `limit`.
Listing listFiles(const std::string &folder, std::size_t limit = SIZE_MAX);

/// The same, and from the folders that git ignores each file whose name no other has: a generated
/// or downloaded header is needed, and a staged copy of one is not.
std::vector<std::string> listFilesToInclude(const std::string &folder, std::size_t limit);

/// Whether a build system made this folder, apart from the sources.
bool isBuildFolder(const std::string &folder);

/// The top of the project that a folder belongs to.
std::string projectRoot(const std::string &folder);

} // namespace cutidy::frontend
