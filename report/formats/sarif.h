#pragma once

#include "report/document.h"

namespace cutidy::report {

/// GitHub's code scanning rejects a SARIF file that exceeds either of these limits.
struct SarifLimits {
  std::size_t results = 25'000;
  std::size_t compressedBytes = 9'500'000;
};

struct Sarif {
  std::string text;
  std::size_t leftOut = 0; ///< Findings dropped to fit the limits, warnings first.
};

/// Writes SARIF 2.1.0. `rules` must include the check of every entry.
Sarif formatSarif(const Document &document, llvm::ArrayRef<Rule> rules,
                  const SarifLimits &limits = {});

} // namespace cutidy::report
