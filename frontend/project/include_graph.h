#pragma once

#include "frontend/commands/command.h"
#include "frontend/project/opening.h"
#include "frontend/text/link_names.h"
#include "frontend/text/source_scan.h"

#include <llvm/ADT/StringMap.h>

#include <set>
#include <string>
#include <vector>

namespace cutidy::frontend {

/// What a file's `#include` lines lead to, going by the text.
struct Closure {
  std::vector<std::string> files; ///< Itself first, and no system header.
  std::vector<std::string>
      certainFiles; ///< Those of them that it includes whatever macros are defined.
  std::vector<std::string> guessedFolders;    ///< For the headers that its flags do not find.
  std::set<std::string> certainSystemHeaders; ///< Those it includes whatever macros are defined.
  std::vector<LeadingHeader> opening;
};

class IncludeGraph {
public:
  explicit IncludeGraph(std::vector<std::string> systemFolders)
      : systemFolders_(std::move(systemFolders)) {}

  /// Empty for a file that cannot be read.
  const SourceScan &scan(const std::string &file);
  const LinkNames &linkNames(const std::string &file);
  void forgetScan(const std::string &file) {
    scans_.erase(file);
    linkNames_.erase(file);
  }

  /// Missing headers are looked for below `root`.
  Closure follow(const std::string &file, const Flags &flags, const std::string &root);

private:
  class Walk;

  /// The real path of `folder/name`, or empty if that is no file.
  const std::string &lookUp(llvm::StringRef folder, llvm::StringRef name);
  /// The folders below `root` in which `name` is found.
  std::vector<std::string> foldersWith(llvm::StringRef name, const std::string &root);

  std::vector<std::string> systemFolders_;
  llvm::StringMap<SourceScan> scans_;
  llvm::StringMap<LinkNames> linkNames_;
  llvm::StringMap<std::string> lookups_;
  /// For each root, its files by their last name.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> trees_;
};

} // namespace cutidy::frontend
