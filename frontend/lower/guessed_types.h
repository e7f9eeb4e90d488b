#pragma once

#include "frontend/lower/source_map.h"

#include <clang/AST/Type.h>

/// Clang takes a typedef of a type that it does not know for `int`, drops a base that it does not
/// know, and says nothing where either is used. A missing header leaves many of them.
namespace cutidy::frontend {

/// Such a typedef, an array of one, or a template that is given one.
bool isGuessed(clang::QualType type);

/// Whether a part of it has such a type, which a template's member then gives as plain `int`.
bool involvesGuessed(const clang::Stmt *expression);

/// A guessed type, or a class with a part that is guessed or lost, so that its size is not the true
/// one.
bool hasGuessedLayout(clang::QualType type, const SourceMap &sources);

} // namespace cutidy::frontend
