#pragma once

#include "frontend/lower/source_map.h"

#include <clang/AST/Type.h>

/// Finds "guessed" types, which Clang makes up when it recovers from an error. It treats a typedef
/// of an unknown type as `int` and drops an unknown base class, and reports nothing where either is
/// used later. A missing header leaves many such types.
namespace cutidy::frontend {

/// Whether the type is a typedef of an unknown type, an array of one, or a template that has one as
/// an argument.
bool isGuessed(clang::QualType type);

/// Whether any subexpression has a guessed type. The expression's own type may not show it:
/// `v.data()` on a `std::vector<Guessed>` is a plain `int *`.
bool involvesGuessed(const clang::Stmt *expression);

/// Whether the type is a class, or an array of them, with a base that did not parse.
bool hasDroppedBase(clang::QualType type, const SourceMap &sources);

/// Whether the type's size cannot be trusted: it is guessed, or is a class with a member or base
/// that is guessed or was dropped.
bool hasGuessedLayout(clang::QualType type, const SourceMap &sources);

} // namespace cutidy::frontend
