#pragma once

#include "frontend/commands/command.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

namespace cutidy::frontend {

inline constexpr llvm::StringRef databaseName = "compile_commands.json";

/// The entries of one or more `compile_commands.json`.
class Database {
public:
  /// `path` is the file or its folder.
  static llvm::Expected<Database> load(llvm::StringRef path);

  void merge(Database other) { entries_.merge(other.entries_); }

  /// By real path. Of several entries for one file, this holds the first.
  [[nodiscard]] const std::map<std::string, CommandLine> &entries() const { return entries_; }
  [[nodiscard]] bool hasEntryInside(llvm::StringRef folder) const;

  /// The file's own entry, else that of the nearest file of its kind. Null if there are none.
  [[nodiscard]] const CommandLine *nearestEntry(const std::string &file) const;

  /// The nvcc that the build uses. Empty unless it is named with its folder.
  [[nodiscard]] std::string nvccPath() const;

private:
  std::map<std::string, CommandLine> entries_;
};

/// The databases in `folder` and in its build folders.
std::vector<std::string> findDatabasesAt(llvm::StringRef folder);

} // namespace cutidy::frontend
