#pragma once

#include "frontend/parse/consumer.h"
#include "frontend/parse/observers.h"
#include "frontend/parse/prefix.h"
#include "frontend/parse/source_file_system.h"

#include <memory>

namespace clang {
class CompilerInvocation;
class FrontendAction;
} // namespace clang

namespace cutidy::frontend {

/// Null, with the reason in `errors`, if the flags make no sense.
std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const ParseJob &job, const Environment &environment, ErrorLog &errors);

/// One run of Clang on top of a prefix, which may be empty, and its records.
struct Compilation {
  Compilation(const ParseJob &job, const Environment &environment, const Prefix &prefix,
              const Pause *pause = nullptr);

  void run(clang::FrontendAction &action);
  std::unique_ptr<clang::ASTConsumer> begin(clang::CompilerInstance &compiler,
                                            Consumer::Callback whenParsed);
  /// Has those of the job's first `count` leading headers that the prefix lacks read first.
  void includeAhead(clang::CompilerInstance &compiler, std::size_t count) const;
  /// What was read, by the prefix too.
  [[nodiscard]] Reading reading() const;

  const ParseJob &job;
  const Environment &environment;
  const Prefix &prefix;
  const Pause *pause;
  ErrorLog errors;
  IncludeLog includes;
  std::shared_ptr<clang::CompilerInvocation> invocation;
  llvm::IntrusiveRefCntPtr<SourceFileSystem> files;
};

/// The project's outermost declarations, in order, without loading the libraries' from a prefix.
std::vector<const clang::Decl *> ownDeclarations(clang::CompilerInstance &compiler,
                                                 const Prefix &prefix);

} // namespace cutidy::frontend
