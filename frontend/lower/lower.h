#pragma once

#include "analysis/ir/unit.h"

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace clang {
class ASTContext;
class Decl;
class FunctionDecl;
} // namespace clang

namespace cutidy::frontend {

struct ParsedSource {
  clang::ASTContext &context;
  llvm::ArrayRef<clang::SourceLocation> errors;
  /// The outermost declarations, in order. Those of libraries may be left out.
  llvm::ArrayRef<const clang::Decl *> declarations;
  /// Gives a template's instance the body that the parser put off. False if that has errors.
  llvm::function_ref<bool(const clang::FunctionDecl &)> instantiate;
  bool rationsTemplates = true; ///< See `InstanceBudget`.
};

/// Lowers the project's functions in a parsed file.
ir::Unit lowerUnit(const ParsedSource &source);

bool runsOnlyOnDevice(const clang::FunctionDecl &function);

} // namespace cutidy::frontend
