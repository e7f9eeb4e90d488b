#pragma once

#include "driver/lint.h"
#include "frontend/parse/parser.h"
#include "report/finding.h"
#include "report/gap.h"
#include "tool/lint/lint_request.h"
#include "tool/lint/statistics.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

namespace cutidy::tool {

/// What a lint looked at, and what it could not see. Paths are absolute, with symlinks resolved.
struct Coverage {
  unsigned files = 0;
  unsigned fromCache = 0;
  std::vector<report::Gap> gaps; ///< See tool/lint/gaps.h.
  // The details of two kinds of gap, for the editor and for `--stats`.
  std::map<std::string, frontend::Gaps> partial;
  std::vector<driver::Unfinished> unfinished;

  std::vector<std::string> databases;
  std::set<std::string> guessedFolders;
  std::vector<std::string> guessedMacros;
  std::set<std::string> recipeMacros;
  std::set<std::string> headerTemplates; ///< Those that stood in for generated headers.
  std::set<std::string> options;         ///< The flags of each variant that was linted too.
  /// For a project that uses PyTorch: the folder of its headers, or empty if stand-ins served.
  std::optional<std::string> torchFolder;
  /// The lines of Python, as FILE:LINE, that make `cuda-device-guard` needless in their package.
  std::set<std::string> guardsInPython;
  bool bundledHeaders = false; ///< cutidy's bundled CUDA headers were used, not a toolkit's.
};

struct LintOutcome {
  std::vector<report::Finding> findings; ///< After the filters and suppression comments.
  std::vector<std::string> silenced;     ///< The file of each finding that a comment silences.
  std::vector<report::Note> badComments;
  Coverage coverage;
  llvm::StringMap<std::uint64_t> digests; ///< A digest of each source as it was parsed.
  std::optional<bool> useColor;
  Statistics statistics; ///< Complete only if the request asks for them.
};

int exitStatus(const LintOutcome &outcome, const LintRequest &request);

} // namespace cutidy::tool
