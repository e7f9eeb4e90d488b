#pragma once

#include "report/document.h"

namespace cutidy::report {

/// One page that loads nothing and runs no script. `rules` has the check of every entry.
std::string formatHtml(const Document &document, llvm::ArrayRef<Rule> rules);

} // namespace cutidy::report
