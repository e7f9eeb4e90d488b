#pragma once

#include "analysis/ir/body.h"

#include <clang/AST/Expr.h>

/// How expressions are written, for the checks that depend on what the author meant by them.
namespace cutidy::frontend {

/// `expression` is without casts and parentheses.
ir::Form formOf(const clang::Expr *expression, const clang::ASTContext &context);

/// See `ir::Argument::parameter`.
ir::Name parameterName(const clang::Expr *expression);

/// See `ir::Argument::factors`.
ir::Name factorsOf(const clang::Expr *expression, const clang::ASTContext &context);

/// Whether it is `__LINE__`, or the builtin that `assert` may use in its place.
bool isLineNumber(const clang::Expr *expression, const clang::ASTContext &context);

} // namespace cutidy::frontend
