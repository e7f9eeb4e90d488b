#pragma once

#include "report/document.h"

namespace cutidy::report {

/// One finding as an `<article>`: its message, source excerpt, notes, fix and run-time verdict.
std::string findingHtml(const Document &document, const Entry &entry, const std::string &id);

/// A label in the colour that goes with a verdict or a severity.
std::string badgeHtml(llvm::StringRef name);

} // namespace cutidy::report
