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

/// The entries of one or more `compile_commands.json`.
class Database {
public:
  using Entries = std::map<std::string, CommandLine>;

  /// Reads a database. `path` is the JSON file or the folder that holds it.
  static llvm::Expected<Database> load(llvm::StringRef path);

  void merge(Database other) {
    entries_.merge(other.entries_);
    nearest_.clear();
  }

  /// The entries, keyed by the source's real path. Only the first entry for each source is kept.
  [[nodiscard]] const Entries &entries() const { return entries_; }
  [[nodiscard]] bool hasEntryInside(llvm::StringRef folder) const {
    return !entriesInside(folder).empty();
  }

  /// The file's own entry, or else that of the nearest file in the tree, with ties going to one of
  /// the same kind (CUDA or not). Null if the database has no entries.
  [[nodiscard]] const CommandLine *nearestEntry(const std::string &file) const;

  /// The nvcc that the build uses. Empty unless it is named with its folder.
  [[nodiscard]] std::string nvccPath() const;

private:
  [[nodiscard]] llvm::iterator_range<Entries::const_iterator>
  entriesInside(llvm::StringRef folder) const;

  Entries entries_;
  /// Caches `nearestEntry`: maps (folder, is a CUDA file) to the source whose entry is borrowed.
  mutable std::map<std::pair<std::string, bool>, std::string> nearest_;
};

/// The databases in `folder` and in its build folders.
std::vector<std::string> findDatabasesAt(llvm::StringRef folder);

} // namespace cutidy::frontend
