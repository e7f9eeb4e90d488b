#pragma once

#include "report/finding.h"
#include "report/glob_list.h"
#include "report/sources.h"

#include <llvm/ADT/StringMap.h>

#include <vector>

namespace cutidy::report {

/// Reads the comments that silence findings, in clang-tidy's four forms.
class NoLintComments {
public:
  bool silence(const Finding &finding);

  /// The begin and end markers that lack a partner, in the files read so far. They silence nothing.
  [[nodiscard]] const std::vector<Note> &unmatched() const { return unmatched_; }

private:
  struct Range {
    unsigned firstLine = 0;
    unsigned lastLine = 0;
    GlobList checks;
  };

  std::vector<Range> readRanges(const std::string &path);

  Sources sources_;
  llvm::StringMap<std::vector<Range>> ranges_;
  std::vector<Note> unmatched_;
};

} // namespace cutidy::report
