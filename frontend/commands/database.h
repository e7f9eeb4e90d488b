#pragma once

#include "frontend/commands/command.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/iterator_range.h>
#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

namespace cutidy::frontend {

inline constexpr llvm::StringRef databaseName = "compile_commands.json";
inline constexpr llvm::StringRef flagsFileName = "compile_flags.txt";
inline constexpr llvm::StringRef ninjaFileName = "build.ninja";

/// The entries of one or more `compile_commands.json` or `build.ninja`, and the flags of any
/// `compile_flags.txt`.
class Database {
public:
  using Entries = std::map<std::string, CommandLine>;

  /// Reads a database. `path` is the file or the folder that holds it. If it is a
  /// `compile_flags.txt`, its flags are for all files.
  static llvm::Expected<Database> load(llvm::StringRef path);

  /// Reads a `compile_flags.txt`, for the files in `folder` and below.
  llvm::Error addFlagsFile(const std::string &file, const std::string &folder);

  void merge(Database other) {
    entries_.merge(other.entries_);
    folderFlags_.merge(other.folderFlags_);
    nearest_.clear();
  }

  /// The entries, keyed by the source's real path. Only the first entry for each source is kept.
  [[nodiscard]] const Entries &entries() const { return entries_; }
  [[nodiscard]] bool isEmpty() const { return entries_.empty() && folderFlags_.empty(); }
  [[nodiscard]] bool hasEntryInside(llvm::StringRef folder) const {
    return !entriesInside(folder).empty();
  }

  /// The file's own entry, or else the nearest `compile_flags.txt` above it, or else the entry of
  /// the nearest file in the tree, with ties going to one of the same kind (CUDA or not). Null if
  /// there is none of these.
  [[nodiscard]] const CommandLine *nearestEntry(const std::string &file) const;

  /// The flags of the nearest `compile_flags.txt` above the file, or null.
  [[nodiscard]] const CommandLine *flagsOfFolder(llvm::StringRef file) const;

  /// The nvcc that the build uses. Empty unless it is named with its folder.
  [[nodiscard]] std::string nvccPath() const;

private:
  [[nodiscard]] llvm::iterator_range<Entries::const_iterator>
  entriesInside(llvm::StringRef folder) const;

  Entries entries_;
  std::map<std::string, CommandLine, std::less<>> folderFlags_;
  /// Caches `nearestEntry`: maps (folder, is a CUDA file) to the source whose entry is borrowed.
  mutable std::map<std::pair<std::string, bool>, std::string> nearest_;
};

/// The real path of the database that `place`, a file or a folder, stands for. It need not exist.
std::string databaseFileAt(llvm::StringRef place);

/// The `compile_commands.json` files in `folder` and in its build folders, and then the
/// `build.ninja` files of its Python extensions.
std::vector<std::string> findDatabasesAt(llvm::StringRef folder);

} // namespace cutidy::frontend
