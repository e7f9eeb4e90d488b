#pragma once

#include "report/document.h"

namespace cutidy::report {

/// The output of `TextWriter`, quoting the source from the document instead of from files.
std::string formatText(const Document &document, bool color);

} // namespace cutidy::report
