#pragma once

#include "tool/run/symbols/diagnosis.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/GlobPattern.h>

#include <list>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Lines of `CHECKS:PATTERN`, for faults in code that cannot be given a NOLINT comment.
class Suppressions {
public:
  /// `origin` names the text in messages.
  llvm::Error add(llvm::StringRef text, llvm::StringRef origin);

  /// Whether a rule for its check matches the function, source or binary of any of its frames.
  [[nodiscard]] bool covers(const Diagnosis &diagnosis) const;

private:
  struct Rule {
    std::string checks;
    llvm::GlobPattern pattern;
  };

  llvm::Error addRule(llvm::StringRef line);

  std::list<std::string> patternTexts_; ///< A GlobPattern points into its text.
  std::vector<Rule> rules_;
};

} // namespace cutidy::tool
