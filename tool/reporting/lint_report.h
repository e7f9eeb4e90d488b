#pragma once

#include "tool/lint/lint.h"
#include "tool/reporting/output.h"
#include "tool/reporting/selection.h"

namespace cutidy::tool {

/// Stands between a verb and `lint`: leaves out old findings, and keeps a document of the rest.
class LintReport {
public:
  Output output;
  Selection selection;
  report::Document document; ///< Of the last lint. Its entries are in the findings' order.

  bool needsFinalFindings = false; ///< They are about to be fixed or confirmed.

  void addOptions(OptionParser &parser);
  /// Whether all findings go to standard output as text.
  [[nodiscard]] bool isPlain() const {
    return output.format == Format::Text && output.path == "-" && !selection.isWanted();
  }

  /// Finds what is wrong with the options, before the work.
  llvm::Error prepare(const LintRequest &request);

  /// May be called again once the sources have changed.
  llvm::Expected<LintOutcome> lint(const LintRequest &request);

  llvm::Error write(const LintOutcome &outcome);
  void printSummary(const LintOutcome &outcome, const LintRequest &request) const;

private:
  /// Whether `merge` is to do the analysis. Otherwise a shard has to lint all, and keep its part.
  [[nodiscard]] bool leavesAnalysisToMerge() const {
    return output.format == Format::Json && !selection.isWanted() && !needsFinalFindings;
  }

  report::Document blank_; ///< What is known of the job before it is done.
};

/// Adds the findings, and what was and was not analysed.
void addOutcome(const LintOutcome &outcome, report::Document &document);

} // namespace cutidy::tool
