#pragma once

#include "frontend/text/tokenizer.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace cutidy::frontend {

/// A statement, a declaration, a directive or what stands before a brace, going by the tokens
/// alone.
struct Statement {
  enum class End : std::uint8_t { Other, Semicolon, OpeningBrace, ClosingBrace };

  llvm::ArrayRef<Token> tokens; ///< Without the `;` or the brace. Empty only before a brace.
  llvm::StringRef function;     ///< The name of the enclosing function, if any.
  End end = End::Other;
  bool isDirective = false;
  bool opensFunction = false;
};

/// Cuts a file into statements, whatever its layout and over all branches of its conditionals.
/// Baselines store what this gives, so a change to where it cuts, or to the functions that it
/// names, needs a new version of their format.
void forEachStatement(llvm::StringRef text, llvm::function_ref<void(const Statement &)> visit);

} // namespace cutidy::frontend
