#pragma once

#include "analysis/ir/unit.h"
#include "analysis/machine/ending.h"
#include "driver/census.h"
#include "report/finding.h"

#include <functional>
#include <string>
#include <vector>

namespace cutidy::driver {

/// The callbacks are called from one thread at a time.
struct LintOptions {
  /// Whether the user asked about this file. A fault in another is reported at the call into it.
  std::function<bool(llvm::StringRef file)> isReported;
  std::function<bool(llvm::StringRef check, llvm::StringRef file)> isEnabled;
  /// Whether the Python that calls the operator `name`, which is in `file`, rules out what a check
  /// fears of an unknown caller: another current device, or a strided tensor.
  std::function<bool(ir::Name check, ir::Name name, llvm::StringRef file)> isSeenToByPython;
  unsigned jobs = 1;
  /// The project's own contracts, one row of text each. They take precedence over built-in
  /// contracts and over functions' bodies.
  std::vector<std::string> contracts;
  /// Files are missing on purpose, as in a shard. Nothing is then inferred from "all the code".
  bool isPart = false;
  /// The units were parsed with other macros than the default, which may have hidden some callers.
  bool isVariant = false;
  bool rationsTemplates = true; ///< See `ir::InstanceBudget`.
};

/// A function whose analysis met a limit.
struct Unfinished {
  report::Location location;
  std::string function;
  analysis::Ending ending = analysis::Ending::OutOfSteps;

  auto operator<=>(const Unfinished &) const = default;
};

struct Effort {
  unsigned entries = 0;  ///< Functions that were analysed on their own.
  unsigned runs = 0;     ///< Runs of the interpreter. The other results came from the cache.
  unsigned rationed = 0; ///< Instantiations that were left out to save time.
  std::vector<Unfinished> hurried; ///< Entries that spent their budget, and still came to an end.
  CallCounts calls;
};

struct LintResult {
  std::vector<report::Finding> findings; ///< In order of location, without repeats.
  std::vector<Unfinished> unfinished;
  Effort effort;
};

inline report::Location locationOf(const ir::Span &span) {
  return {span.file.str(), span.line, span.column, span.macroPath};
}

} // namespace cutidy::driver
