#pragma once

#include "checks/lint.h"
#include "frontend/parse/parser.h"
#include "report/finding.h"
#include "tool/lint/file_selection.h"
#include "tool/lint/lint_request.h"
#include "tool/lint/parse_pool.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

#include "tool/lint/statistics.h"
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace cutidy::tool {

/// What a lint looked at, and what it could not see. Paths are real.
struct Coverage {
  unsigned files = 0;
  unsigned fromCache = 0;
  unsigned ofOtherShards = 0; ///< Parsed besides `files`, for what they mean to those.
  std::map<std::string, std::string> failed; ///< With the reason.
  std::map<std::string, frontend::Gaps> partial;
  std::vector<checks::Unfinished> unfinished;
  std::vector<std::string> compiledOut; ///< Files whose CUDA calls the preprocessor removed.
  std::set<std::string> flagErrors;
  std::vector<std::string> databases;
  std::set<std::string> guessedFolders;
  std::vector<std::string> guessedMacros;
  bool bundledHeaders = false; ///< They stood in for a toolkit's.

  [[nodiscard]] bool isWhole() const {
    return partial.empty() && unfinished.empty() && flagErrors.empty();
  }
};

struct LintOutcome {
  std::vector<report::Finding> findings; ///< Those left by the filters and by comments.
  unsigned silenced = 0;                 ///< By comments.
  std::vector<report::Note> badComments;
  Coverage coverage;
  llvm::StringMap<std::uint64_t> digests; ///< Of each source's bytes when it was parsed.
  std::optional<bool> useColor;
  Statistics statistics; ///< Complete only if the request asks for them.
};

/// The steps of a lint. `lint` takes each once; the language server repeats them after each edit.
class Linter {
public:
  /// Finds the files, their settings and the toolkit. The request must outlive the result.
  static llvm::Expected<std::unique_ptr<Linter>> prepare(const LintRequest &request);
  Linter(const LintRequest &request, std::unique_ptr<SettingsStore> settings, frontend::Scope scope,
         frontend::Environment environment, std::optional<Cache> cache);

  frontend::Project &project() { return project_; }
  [[nodiscard]] ParsePool makePool(const Progress &progress) const;
  llvm::Expected<ParsedProgram> parse(ParseJobs parseJobs, Narrow narrow = {});
  /// What `checks::lint` needs besides the units.
  checks::LintOptions checkOptions(const ParsedProgram &program);
  /// Runs the checks, unless the cache has their result for this very program.
  checks::LintResult analyse(const ParsedProgram &program, bool &fromCache);
  /// Applies the filters and comments, and takes stock.
  llvm::Expected<LintOutcome> conclude(const ParsedProgram &program, checks::LintResult result);

private:
  const LintRequest &request_;
  std::unique_ptr<SettingsStore> settings_;
  frontend::Project project_;
  std::optional<Cache> cache_;
  std::vector<contracts::Contract> ownContracts_;
  unsigned jobs_;
};

/// Prints nothing but progress. Fails if the request is at fault or there is nothing to analyse.
llvm::Expected<LintOutcome> lint(const LintRequest &request);

int exitStatus(const LintOutcome &outcome, const LintRequest &request);

} // namespace cutidy::tool
