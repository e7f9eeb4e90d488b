#pragma once

#include "report/document.h"

namespace cutidy::report {

/// An `article`: the message, the source, the fix, the story and the verdict.
std::string findingHtml(const Document &document, const Entry &entry, const std::string &id);

/// A label in the colour that goes with a verdict or a severity.
std::string badgeHtml(llvm::StringRef name);

} // namespace cutidy::report
