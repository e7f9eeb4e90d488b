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

/// Builds Clang's invocation for a job. Null, with the reason in `errors`, if the flags are
/// invalid.
std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const ParseJob &job, const Environment &environment, ErrorLog &errors);

/// One run of Clang on top of a `Prefix` (precompiled headers; may be empty), with the errors,
/// includes and file reads that it recorded.
struct Compilation {
  Compilation(const ParseJob &job, const Environment &environment, const Prefix &prefix,
              const Pause *pause = nullptr);

  void run(clang::FrontendAction &action);
  std::unique_ptr<clang::ASTConsumer> begin(clang::CompilerInstance &compiler,
                                            Consumer::Callback whenParsed);
  /// Makes Clang include the job's first `count` leading headers before the main file, except for
  /// those already in the prefix.
  void includeAhead(clang::CompilerInstance &compiler, std::size_t count) const;
  /// Everything that this run read, together with what was read to build its prefix.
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

/// The project's top-level declarations, in a fixed order. Avoids deserialising the libraries'
/// declarations from the precompiled headers.
std::vector<const clang::Decl *> ownDeclarations(clang::CompilerInstance &compiler,
                                                 const Prefix &prefix);

} // namespace cutidy::frontend
