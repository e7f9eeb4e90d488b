#pragma once

#include "report/document.h"

/// Takes from the sources all that a document needs of them.
namespace cutidy::tool {

/// One with no findings yet, and with the project that holds the working directory as its root.
report::Document newDocument();

/// In the order given.
void addFindings(report::Document &document, llvm::ArrayRef<report::Finding> findings);

/// Call it once the entries have their verdicts.
void quoteSources(report::Document &document);

} // namespace cutidy::tool
