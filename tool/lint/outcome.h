#pragma once

#include "driver/lint.h"
#include "frontend/parse/parser.h"
#include "report/finding.h"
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
  std::map<std::string, std::string> failed; ///< With the reason.
  std::map<std::string, frontend::Gaps> partial;
  std::vector<driver::Unfinished> unfinished;
  std::vector<std::string> compiledOut; ///< Files whose CUDA calls the preprocessor removed.
  std::set<std::string> flagErrors;
  std::vector<std::string> databases;
  std::set<std::string> guessedFolders;
  std::vector<std::string> guessedMacros;
  bool bundledHeaders = false; ///< cutidy's bundled CUDA headers were used, not a toolkit's.

  [[nodiscard]] bool isWhole() const {
    return partial.empty() && unfinished.empty() && flagErrors.empty();
  }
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
