#pragma once

#include "report/document.h"

#include <llvm/Support/Error.h>

/// cutidy's own report, which docs/formats.md describes.
namespace cutidy::report {

std::string formatJson(const Document &document);

/// Relative paths are taken to start at `root`. An error's message goes after the file's name.
llvm::Expected<Document> parseJson(llvm::StringRef bytes, const std::string &root);

} // namespace cutidy::report
