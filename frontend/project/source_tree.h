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
};

/// The files below a folder, leaving out hidden folders, build folders and links to folders.
/// Gives up once it has `limit`.
Listing listFiles(const std::string &folder, std::size_t limit = SIZE_MAX);

/// Whether a build system made this folder, apart from the sources.
bool isBuildFolder(const std::string &folder);

/// The top of the project that a folder belongs to.
std::string projectRoot(const std::string &folder);

} // namespace cutidy::frontend
