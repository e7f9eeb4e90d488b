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
  /// The top-level declarations, in order. Those from system headers may be left out.
  llvm::ArrayRef<const clang::Decl *> declarations;
  /// Instantiates a function template's body, if the parser deferred that. Returns false if doing
  /// so gave errors.
  llvm::function_ref<bool(const clang::FunctionDecl &)> instantiate;
  bool rationsTemplates = true; ///< See `InstanceBudget`.
};

/// Lowers the project's functions in a parsed file.
ir::Unit lowerUnit(const ParsedSource &source);

bool runsOnlyOnDevice(const clang::FunctionDecl &function);

} // namespace cutidy::frontend
