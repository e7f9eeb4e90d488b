#pragma once

#include "analysis/ir/unit.h"

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/ArrayRef.h>

namespace clang {
class ASTContext;
} // namespace clang

namespace cutidy::frontend {

/// Lowers the project's functions in a parsed file. `errors` is where the parser reported any.
ir::Unit lowerUnit(clang::ASTContext &context, llvm::ArrayRef<clang::SourceLocation> errors);

} // namespace cutidy::frontend
