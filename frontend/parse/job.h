#pragma once

#include "frontend/commands/command.h"
#include "frontend/commands/toolkit.h"

#include <llvm/ADT/StringRef.h>

#include <string>
#include <tuple>
#include <vector>

namespace cutidy::frontend {

/// GLM is a large library of templates that projects keep a copy of. It is read as a system header
/// wherever it lies, so that its function bodies are skipped.
inline constexpr llvm::StringLiteral copiedLibrary = "glm/";

/// What every parse of a run shares.
struct Environment {
  Toolkit toolkit;
  std::string resources;
  /// The include folders of the active Python environment's PyTorch, which comes first.
  std::vector<std::string> pythonFolders;
  /// The include folders of the toolkit, the standard library and the system, in search order.
  std::vector<std::string> systemFolders;
  /// The values of `CPATH`, `C_INCLUDE_PATH` and `CPLUS_INCLUDE_PATH`, which add to Clang's search.
  std::vector<std::string> searchVariables;
  bool skipsLibraryBodies = true;
  bool rationsTemplates = true;

  /// Declarations for libraries that are not installed.
  [[nodiscard]] std::string standInFolder() const { return resources + "/stand_ins"; }
  /// Not on disk. Clang finds each `GeneratedHeader` in it.
  [[nodiscard]] std::string generatedFolder() const { return resources + "/generated"; }

  static auto members(auto &s) {
    return std::tie(s.toolkit.includeFolder, s.toolkit.version, s.resources, s.systemFolders,
                    s.searchVariables, s.skipsLibraryBodies, s.rationsTemplates);
  }
};

/// A header that can be included before the main file without changing its meaning, and so can be
/// precompiled.
struct LeadingHeader {
  std::string name; ///< As written for a library header; the path for a project header.
  bool isOwn = false;
  bool unguarded = false; ///< It has no include guard, so a second `#include` would reread it.
  /// The size of the project files that it is the first to include, itself too.
  std::size_t bytes = 0;
};

/// A header that the build would generate, and the template that stands in for it.
struct GeneratedHeader {
  std::string name; ///< As the `#include` has it.
  std::string source;

  bool operator==(const GeneratedHeader &) const = default;
  static auto members(auto &s) { return std::tie(s.name, s.source); }
};

/// One file to parse, and how. Together with the `Environment` and the contents of the files read,
/// it determines the result, so it serves as a cache key.
struct ParseJob {
  std::string file;
  Language language = Language::Cuda;
  Flags flags;
  std::vector<std::string> earlyHeaders; ///< System headers that are read before the file.
  /// Include folders that the flags lack. Searched last, so that they shadow nothing.
  std::vector<std::string> guessedFolders;
  std::vector<GeneratedHeader> generatedHeaders;
  std::string preamble; ///< Directives that are read between `earlyHeaders` and the file.
  /// Macros that keep their first definition, whatever the file defines them as later.
  std::vector<std::string> pinnedMacros;
  /// The `-isystem` folders that are inside the project.
  std::vector<std::string> ownSystemFolders;
  /// A folder of the project's own has the name of `copiedLibrary`, as for generalised linear
  /// models.
  bool hasLibraryNamesake = false;
  /// The headers that the file includes before any code of its own. They only determine what can be
  /// precompiled, not the result, so `members` leaves them out.
  std::vector<LeadingHeader> opening;

  /// The headers that can be precompiled for this file: `earlyHeaders`, then `opening`.
  [[nodiscard]] std::vector<LeadingHeader> leadingHeaders() const;

  static auto members(auto &s) {
    return std::tie(s.file, s.language, s.flags, s.earlyHeaders, s.guessedFolders,
                    s.generatedHeaders, s.preamble, s.pinnedMacros, s.ownSystemFolders,
                    s.hasLibraryNamesake);
  }
};

/// Clang's command line for the job.
std::vector<std::string> clangArguments(const ParseJob &job, const Environment &environment);

/// A hash of the code that turns source into IR, so that a change to it invalidates the cache.
llvm::StringRef frontendVersion();

} // namespace cutidy::frontend
