#pragma once

#include "analysis/ir/unit.h"
#include "contracts/contract.h"
#include "report/finding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include "analysis/ending.h"
#include "checks/census.h"
#include <functional>
#include <string>
#include <vector>

namespace cutidy::analysis {
class EntryMemo;
} // namespace cutidy::analysis

namespace cutidy::checks {

/// A finding in the making, before those with a cause in common are merged.
struct Claim {
  std::string_view check;
  const ir::Unit *entry =
      nullptr;                 ///< Of the function being analysed; null for a check of the text.
  ir::Name entryFile;          ///< Where that function is written.
  std::vector<ir::Span> spans; ///< Its event, the calls that led there, and its causes.
};

/// The callbacks are called from one thread at a time.
struct LintOptions {
  /// Whether the user asked about this file. A fault in another is reported at the call into it.
  std::function<bool(llvm::StringRef file)> isReported;
  std::function<bool(llvm::StringRef check, llvm::StringRef file)> isEnabled;
  unsigned jobs = 1;
  /// The project's own, which take precedence over built-in contracts and over functions' bodies.
  std::vector<contracts::Contract> contracts;
  /// If set, it is shown each claim. One that it refuses still displaces others, but is not given.
  std::function<bool(const Claim &)> review;
  analysis::EntryMemo *memo = nullptr; ///< For linting again after an edit.
};

/// A function whose analysis met a limit.
struct Unfinished {
  report::Location location;
  std::string function;
  analysis::Ending ending = analysis::Ending::OutOfSteps;

  static auto members(auto &s) { return std::tie(s.location, s.function, s.ending); }
};

struct Effort {
  unsigned entries = 0; ///< Functions that were analysed on their own.
  unsigned hurried = 0; ///< Those of them that spent their budget, and still came to an end.
  CallCounts calls;

  static auto members(auto &s) { return std::tie(s.entries, s.hurried, s.calls); }
};

struct LintResult {
  std::vector<report::Finding> findings; ///< In order of location, without repeats.
  std::vector<Unfinished> unfinished;
  Effort effort;

  static auto members(auto &s) { return std::tie(s.findings, s.unfinished, s.effort); }
};

/// Links the units and runs the checks. The result does not depend on `jobs`.
LintResult lint(llvm::ArrayRef<ir::Unit> units, const LintOptions &options);

} // namespace cutidy::checks
