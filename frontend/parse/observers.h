#pragma once

#include "frontend/parse/parser.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/SourceLocation.h>

#include <string>
#include <vector>

namespace clang {
class ASTContext;
class CompilerInstance;
class Decl;
} // namespace clang

/// Callbacks that record a parse's errors and includes, and `findGaps`, which summarises them.
namespace cutidy::frontend {

class ErrorLog : public clang::DiagnosticConsumer {
public:
  struct Error {
    clang::SourceLocation location;
    unsigned id = 0; ///< Clang's number for this kind of error.
    std::string message;
    bool fatal = false;
  };

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

  [[nodiscard]] const std::vector<Error> &errors() const { return errors_; }

private:
  std::vector<Error> errors_;
};

struct IncludeLog {
  std::vector<std::string> missing;
  std::vector<clang::SourceLocation> missingAt; ///< Where a missing header is included.
  std::vector<std::string> sources; ///< The project headers included, as Clang names them.
  /// The include folders in which a project header was found.
  std::vector<std::string> searchFolders;
  std::vector<ir::Inclusion> inclusions; ///< The project's `#include`s of system headers.
  std::vector<Visit> visits;
};

/// Makes the preprocessor fill `log`, and go on past a missing header.
void watchIncludes(clang::CompilerInstance &compiler, IncludeLog &log);

Gaps findGaps(const clang::ASTContext &context, llvm::ArrayRef<const clang::Decl *> declarations,
              const ErrorLog &errors, const IncludeLog &includes);

} // namespace cutidy::frontend
