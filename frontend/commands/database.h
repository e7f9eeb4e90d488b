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

  /// `path` is the file or its folder.
  static llvm::Expected<Database> load(llvm::StringRef path);

  void merge(Database other) {
    entries_.merge(other.entries_);
    nearest_.clear();
  }

  /// By real path. Of several entries for one file, this holds the first.
  [[nodiscard]] const Entries &entries() const { return entries_; }
  [[nodiscard]] bool hasEntryInside(llvm::StringRef folder) const {
    return !entriesInside(folder).empty();
  }

  /// The file's own entry, else that of the nearest file of its kind. Null if there are none.
  [[nodiscard]] const CommandLine *nearestEntry(const std::string &file) const;

  /// The nvcc that the build uses. Empty unless it is named with its folder.
  [[nodiscard]] std::string nvccPath() const;

private:
  [[nodiscard]] llvm::iterator_range<Entries::const_iterator>
  entriesInside(llvm::StringRef folder) const;

  Entries entries_;
  /// For a folder with entries, the one that stands in for other CUDA files, and for other files.
  mutable std::map<std::pair<std::string, bool>, std::string> nearest_;
};

/// The databases in `folder` and in its build folders.
std::vector<std::string> findDatabasesAt(llvm::StringRef folder);

} // namespace cutidy::frontend
