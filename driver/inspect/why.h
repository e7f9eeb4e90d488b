#pragma once

#include "driver/analysis.h"

#include <string>
#include <vector>

namespace cutidy::driver {

/// One thing that is known of an expression, on some path.
struct Answer {
  std::string statement;            ///< "points to device memory of 4*n bytes", or "is not known".
  std::string detail;               ///< Where that comes from, or why it is not known.
  analysis::Evidence loss;          ///< Why the value or its size is not known, if either is lost.
  std::vector<std::string> entries; ///< The functions whose analysis got there.
};

struct LineAnswers {
  struct Expression {
    ir::Span span;
    std::string text;
    std::vector<Answer> answers;
  };

  std::vector<Expression> expressions; ///< The pointers and integers, from left to right.
  std::vector<std::string> withheld; ///< Faults that were suspected, and why each is not reported.
  bool hasHostCode = false;
  bool hasDeviceCode = false;
  bool isReached = false;
};

/// What `--why` shows.
LineAnswers explainLine(Analysis &analysis, llvm::StringRef file, unsigned line);

} // namespace cutidy::driver
