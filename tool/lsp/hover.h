#pragma once

#include "analysis/ir/unit.h"
#include "checks/lint.h"
#include "tool/lsp/editor_view.h"

#include <llvm/Support/JSON.h>

namespace cutidy::tool::lsp {

/// Tells what the pointer at that position points to. Null where nothing is known.
llvm::json::Value hover(llvm::ArrayRef<ir::Unit> units, const checks::LintOptions &options,
                        const std::string &path, Position position, EditorView &view);

} // namespace cutidy::tool::lsp
