#pragma once

#include "report/document.h"

namespace cutidy::report {

/// A self-contained HTML page with no scripts. `rules` must include the check of every entry.
std::string formatHtml(const Document &document, llvm::ArrayRef<Rule> rules);

} // namespace cutidy::report
