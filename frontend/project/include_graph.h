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

/// The files that a source includes, directly or not, found by scanning text without preprocessing.
struct Closure {
  std::vector<std::string> files; ///< The source first, then its non-system headers.
  std::vector<std::string>
      certainFiles; ///< The headers in `files` that are included outside any `#if`.
  /// Include folders guessed for headers that the flags do not find.
  std::vector<std::string> guessedFolders;
  std::vector<GeneratedHeader> generatedHeaders;
  /// The macros that guard an `#include` of a header that is nowhere to be found.
  llvm::StringSet<> needAbsentHeader;
  llvm::StringSet<> haveCudaHeader; ///< The macros that guard one of a CUDA header that is found.
  /// The system headers that are included outside any `#if`, or in a branch that the language, the
  /// flags or the project's own macros select.
  std::set<std::string> expectedSystemHeaders;
  std::vector<LeadingHeader> opening;
  bool hasLibraryNamesake = false; ///< See `ParseJob`.
};

class IncludeGraph {
public:
  explicit IncludeGraph(const Environment &environment)
      : systemFolders_(environment.systemFolders), standIns_(environment.standInFolder()) {}

  /// The file's `SourceScan`, cached. It is empty for a file that cannot be read.
  const SourceScan &scan(const std::string &file);
  const LinkNames &linkNames(const std::string &file);
  void forgetScan(const std::string &file) {
    scans_.erase(file);
    linkNames_.erase(file);
  }

  /// Follows a file's includes. A header that `flags` do not find is looked for below `root`.
  Closure follow(const std::string &file, Language language, const Flags &flags,
                 const std::string &root);

private:
  class Walk;

  /// The real path of `folder/name`, or empty if that is no file.
  const std::string &lookUp(llvm::StringRef folder, llvm::StringRef name);
  /// The files below `root` that are named `name`, or are templates for a header of that name.
  llvm::ArrayRef<std::string> filesNamed(llvm::StringRef name, const std::string &root);
  /// The folders below `root` in which `name` is found.
  std::vector<std::string> foldersWith(llvm::StringRef name, const std::string &root);

  std::vector<std::string> systemFolders_;
  std::string standIns_;
  llvm::StringMap<SourceScan> scans_;
  llvm::StringMap<LinkNames> linkNames_;
  llvm::StringMap<std::string> lookups_;
  /// For each root, the paths of the files below it, keyed by file name.
  llvm::StringMap<llvm::StringMap<std::vector<std::string>>> trees_;
};

} // namespace cutidy::frontend
