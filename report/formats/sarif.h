#pragma once

#include "report/document.h"

namespace cutidy::report {

/// Past these, GitHub's code scanning refuses a whole file.
struct SarifLimits {
  std::size_t results = 25'000;
  std::size_t compressedBytes = 9'500'000;
};

struct Sarif {
  std::string text;
  std::size_t leftOut = 0; ///< For the limits. Warnings go before errors do.
};

/// SARIF 2.1.0. `rules` has the check of every entry.
Sarif formatSarif(const Document &document, llvm::ArrayRef<Rule> rules,
                  const SarifLimits &limits = {});

} // namespace cutidy::report
