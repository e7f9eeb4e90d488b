#pragma once

#include "tool/lint/lint_request.h"

#include <string>

namespace cutidy::tool {

/// The options that show what the analysis knows, in place of its findings.
class Inspection {
public:
  /// Declares `--why`, `--dump-ir` and `--trace`, which write to this object.
  void addOptions(OptionParser &parser);
  [[nodiscard]] bool isWanted() const { return !file_.empty() || dumpsIr_ || !traced_.empty(); }

  /// Returns the exit status.
  [[nodiscard]] int run(LintRequest request) const;

private:
  std::string file_; ///< With `line_`, what `--why` asks about.
  unsigned line_ = 0;
  bool dumpsIr_ = false;
  std::string traced_;
};

} // namespace cutidy::tool
