#pragma once

#include "analysis/ir/unit.h"
#include "driver/analysis.h"
#include "tool/lsp/editor_view.h"

#include <llvm/Support/JSON.h>

namespace cutidy::tool::lsp {

/// Tells what the pointer at that position points to. Null where nothing is known.
llvm::json::Value hover(driver::Analysis &analysis, const std::string &path, Position position,
                        EditorView &view);

} // namespace cutidy::tool::lsp
