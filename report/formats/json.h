#pragma once

#include "report/document.h"

#include <llvm/Support/Error.h>

/// cutidy's own report, which docs/formats.md describes.
namespace cutidy::report {

std::string formatJson(const Document &document);

/// Reads a JSON report, resolving its relative paths against `root`. An error's message is worded
/// to follow the file's name: "is not a ...".
llvm::Expected<Document> parseJson(llvm::StringRef bytes, const std::string &root);

} // namespace cutidy::report
