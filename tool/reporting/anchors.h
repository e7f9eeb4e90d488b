#pragma once

#include "report/document.h"
#include "report/sources.h"

namespace cutidy::tool {

/// Says which statement of a file a finding is in. Baselines store what this gives, so a change to
/// it needs a new version of their format.
class Anchors {
public:
  explicit Anchors(const report::SourceFile &file);

  /// Leaves `Anchor::lineHash` for the caller to fill in.
  [[nodiscard]] report::Anchor anchorAt(const report::Location &location) const;

  struct Statement {
    unsigned begin = 0;
    unsigned end = 0;
    std::string code;
    std::string function;
  };

private:
  const report::SourceFile &file_;
  std::vector<Statement> statements_;
};

} // namespace cutidy::tool
