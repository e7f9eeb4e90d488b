#pragma once

#include "report/document.h"

namespace cutidy::report {

/// What `TextWriter` gives, with the source taken from the document and not from files.
std::string formatText(const Document &document, bool color);

} // namespace cutidy::report
