#pragma once

#include "tool/lint/outcome.h"
#include "tool/lsp/editor_view.h"

#include <llvm/Support/JSON.h>

/// Each of these diagnostics has its code actions in `data`, for the server to take out and keep.
namespace cutidy::tool::lsp {

/// The findings in `path`, those in its headers that its code leads to, and what was not seen.
llvm::json::Array diagnosticsOf(const LintOutcome &outcome, const std::string &path,
                                EditorView &view);

/// Says on the first line why a file was not analysed.
llvm::json::Array diagnosticsOfFailure(llvm::StringRef reason);

} // namespace cutidy::tool::lsp
