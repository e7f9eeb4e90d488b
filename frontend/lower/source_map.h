#pragma once

#include "analysis/ir/unit.h"
#include "frontend/lower/macro_paths.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/StringSet.h>

#include <vector>

namespace cutidy::frontend {

/// Relates the AST to the text: where things are, how they are spelled, and where errors lie.
class SourceMap {
public:
  SourceMap(const clang::ASTContext &context, llvm::ArrayRef<clang::SourceLocation> errors);

  ir::Span span(clang::SourceRange range);
  /// The whole range, with macros taken at their expansion sites. Use `span` for text that a fix
  /// may edit.
  ir::Span extent(clang::SourceRange range);
  /// The expression's source text for quoting in a message. Empty if it is long or spans lines.
  [[nodiscard]] ir::Name text(const clang::Expr *expression) const;
  ir::Name fileName(clang::FileID file);
  /// The paths of the spans made so far.
  std::vector<ir::MacroPath> takeMacroPaths() { return macroPaths_.take(); }

  void addError(clang::SourceLocation location);

  [[nodiscard]] bool isLibrary(const clang::Decl *declaration) const;
  [[nodiscard]] std::optional<clang::SourceLocation> firstError(clang::SourceRange range) const;
  [[nodiscard]] bool hasError(clang::SourceRange range) const {
    return firstError(range).has_value();
  }
  /// The identifiers at which the errors in `range` are reported.
  [[nodiscard]] llvm::SmallVector<llvm::StringRef> wordsAtErrors(clang::SourceRange range) const;
  /// Whether an error in `range` lies in none of `parts`.
  [[nodiscard]] bool hasErrorOutside(clang::SourceRange range,
                                     llvm::ArrayRef<clang::SourceRange> parts) const;
  /// Whether the source has anything but a single token, such as `(` or `,`, between two
  /// expressions. In a broken call, that shows that Clang dropped an argument.
  [[nodiscard]] bool hasCodeBetween(const clang::Expr *before, const clang::Expr *after) const;
  /// The first word of the statement after the token at `location`, such as "throw".
  [[nodiscard]] llvm::StringRef firstWordAfter(clang::SourceLocation location) const;
  /// Whether more than a `;` follows what Clang kept of a statement.
  [[nodiscard]] bool isCutShort(const clang::Stmt *statement) const;
  /// Whether a statement directly follows a name or a `)` that did not parse, as the block of
  /// `SECTION("a") { ... }` does.
  [[nodiscard]] bool followsMacro(const clang::Stmt *statement) const;
  /// The text before a declaration's name, back to the end of what comes before it. That includes
  /// the macros which expand to nothing, and so are no part of its range.
  [[nodiscard]] llvm::StringRef specifiersOf(const clang::Decl *declaration) const;
  /// Whether Clang has dropped the destructor of a class, as it does next to an unknown macro.
  [[nodiscard]] bool hasLostDestructor(const clang::CXXRecordDecl &record) const;
  /// Whether an `#if` in the text compares two macros that a missing header may define, as
  /// `#if BACKEND == BACKEND_CPU` does. Both count as 0, so every such branch is taken.
  [[nodiscard]] bool comparesMissingMacros(clang::SourceRange range) const;
  /// Where a pragma in the text runs the next statement.
  enum class Placement : std::uint8_t { Here, OnThreads, OnDevice };
  [[nodiscard]] Placement placementIn(clang::SourceRange range) const;
  /// Whether the text has a branch of `#if` for when `__CUDA_ARCH__` is not defined.
  [[nodiscard]] bool hasHostOnlyBranch(clang::SourceRange range) const;
  /// Whether a function's text has a branch of `#if` that launches a kernel or gives a variable to
  /// a call, and that none of `body` comes from.
  [[nodiscard]] bool hasSkippedWork(clang::SourceRange range, const ir::Body &body) const;
  [[nodiscard]] llvm::StringSet<> identifiers(clang::SourceRange range) const;

private:
  struct Error {
    clang::SourceLocation written; ///< For an error in a macro, where that is used.
    clang::SourceLocation exact;
  };

  [[nodiscard]] llvm::ArrayRef<Error> errorsWrittenIn(clang::SourceRange range) const;
  [[nodiscard]] bool isWrittenInFile(clang::SourceLocation location) const;
  /// The characters of `range` in the file. Invalid if either end is inside a macro body.
  [[nodiscard]] clang::CharSourceRange writtenRange(clang::SourceRange range) const;

  const clang::ASTContext &context_;
  const clang::SourceManager &sources_;
  std::vector<Error> errors_; ///< Sorted by `written`.
  llvm::DenseMap<clang::FileID, ir::Name> fileNames_;
  MacroPaths macroPaths_;
};

} // namespace cutidy::frontend
