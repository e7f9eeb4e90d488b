#pragma once

#include "report/finding.h"
#include "tool/lsp/editor_view.h"

#include <llvm/Support/JSON.h>

namespace cutidy::tool::lsp {

/// The code actions for a finding: apply its fix, if it has one, and add a comment that silences
/// it.
llvm::json::Array codeActions(const report::Finding &finding, EditorView &view);

} // namespace cutidy::tool::lsp
