#pragma once

#include "frontend/commands/command.h"
#include "frontend/commands/toolkit.h"

#include <llvm/ADT/StringRef.h>

#include <string>
#include <tuple>
#include <vector>

namespace cutidy::frontend {

/// What every parse of a run shares.
struct Environment {
  Toolkit toolkit;
  std::string resources;
  /// The toolkit's, the standard library's and the system's, in order of search.
  std::vector<std::string> systemFolders;
  /// The values of `CPATH` and its kin, from which Clang takes more folders to search.
  std::vector<std::string> searchVariables;
  bool skipsLibraryBodies = true;
  bool rationsTemplates = true;

  static auto members(auto &s) {
    return std::tie(s.toolkit.includeFolder, s.toolkit.version, s.resources, s.systemFolders,
                    s.searchVariables, s.skipsLibraryBodies, s.rationsTemplates);
  }
};

/// A header that can be read ahead of a file.
struct LeadingHeader {
  std::string name; ///< As a library's is written, or the path of the project's own.
  bool isOwn = false;
  bool unguarded = false; ///< It would be read again where the file names it.
  std::size_t bytes = 0;  ///< Of the project's text that it is the first to bring in.
};

/// With the environment and the files that it reads, this decides the result of a parse.
struct ParseJob {
  std::string file;
  Language language = Language::Cuda;
  Flags flags;
  std::vector<std::string> earlyHeaders;     ///< System headers that are read before the file.
  std::vector<std::string> guessedFolders;   ///< Searched last, so that they hide nothing.
  std::vector<std::string> ownSystemFolders; ///< Those of `flags` that are inside the project.
  /// What the file begins by including. It says what a prefix may hold, and decides nothing.
  std::vector<LeadingHeader> opening;

  /// The early headers, and then the opening.
  [[nodiscard]] std::vector<LeadingHeader> leadingHeaders() const;

  static auto members(auto &s) {
    return std::tie(s.file, s.language, s.flags, s.earlyHeaders, s.guessedFolders,
                    s.ownSystemFolders);
  }
};

/// Clang's command line for the job.
std::vector<std::string> clangArguments(const ParseJob &job, const Environment &environment);

/// Changes whenever the code that turns source into IR does.
llvm::StringRef frontendVersion();

} // namespace cutidy::frontend
