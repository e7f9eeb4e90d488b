#include "frontend/parse/observers.h"

#include "frontend/lower/lower.h"
#include "frontend/parse/forgotten_headers.h"
#include "support/paths.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

namespace cutidy::frontend {
namespace {

void addOnce(std::vector<std::string> &items, llvm::StringRef item) {
  if (!llvm::is_contained(items, item))
    items.push_back(item.str());
}

class IncludeWatcher : public clang::PPCallbacks {
public:
  IncludeWatcher(const clang::SourceManager &sources, IncludeLog &log)
      : sources_(sources), log_(log) {}

  // Skips a missing header. Otherwise the error is fatal, and Clang instantiates no more templates.
  bool FileNotFound(llvm::StringRef name) override {
    // PyTorch's headers include CUDA's libraries, whether or not the project uses those.
    if (!isInTorch_)
      addOnce(log_.missing, name);
    return true;
  }

  void InclusionDirective(clang::SourceLocation /*hash*/, const clang::Token & /*directive*/,
                          llvm::StringRef name, bool /*angled*/, clang::CharSourceRange range,
                          clang::OptionalFileEntryRef file, llvm::StringRef searchPath,
                          llvm::StringRef /*relativePath*/, const clang::Module * /*module*/,
                          bool /*imported*/, clang::SrcMgr::CharacteristicKind kind) override {
    if (!file) {
      log_.missingAt.push_back(range.getBegin());
      return;
    }
    if (clang::SrcMgr::isSystem(kind)) {
      noteLibrary(name, range.getBegin());
      return;
    }
    addOnce(log_.sources, file->getName());
    addOnce(log_.searchFolders, searchPath);
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason,
                        clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/,
                        clang::SourceLocation /*at*/) override {
    const llvm::StringRef path = sources_.getFilename(sources_.getLocForStartOfFile(file));
    isInTorch_ = clang::SrcMgr::isSystem(kind) && !path.contains("/stand_ins/") &&
                 llvm::any_of(std::array{"/ATen/", "/c10/", "/torch/"},
                              [&](const char *folder) { return path.contains(folder); });
    if (reason != LexedFileChangeReason::EnterFile || clang::SrcMgr::isSystem(kind))
      return;
    if (const clang::OptionalFileEntryRef entry = sources_.getFileEntryRefForID(file)) {
      visitOf_[file] = log_.visits.size();
      log_.visits.push_back({.file = ir::Name(support::realPath(entry->getName()))});
    }
  }

  void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override {
    const auto [file, begin] = sources_.getDecomposedLoc(range.getBegin());
    if (const auto visit = visitOf_.find(file); visit != visitOf_.end())
      log_.visits[visit->second].skipped.push_back({begin, sources_.getFileOffset(range.getEnd())});
  }

private:
  void noteLibrary(llvm::StringRef name, clang::SourceLocation at) {
    if (!at.isFileID() || sources_.isInSystemHeader(at))
      return;
    const auto [file, offset] = sources_.getDecomposedLoc(at);
    if (const clang::OptionalFileEntryRef includer = sources_.getFileEntryRefForID(file))
      log_.inclusions.push_back({ir::Name(name),
                                 {.file = ir::Name(support::realPath(includer->getName())),
                                  .line = sources_.getLineNumber(file, offset),
                                  .column = sources_.getColumnNumber(file, offset),
                                  .offset = offset}});
  }

  const clang::SourceManager &sources_;
  IncludeLog &log_;
  bool isInTorch_ = false;
  llvm::DenseMap<clang::FileID, std::size_t> visitOf_; ///< Indices into `log_.visits`.
};

void findDeviceBodies(const clang::Decl *decl, const clang::SourceManager &sources,
                      std::vector<clang::SourceRange> &bodies) {
  if (const auto *pattern = llvm::dyn_cast<clang::RedeclarableTemplateDecl>(decl))
    decl = pattern->getTemplatedDecl();
  if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(decl)) {
    if (runsOnlyOnDevice(*function) && function->doesThisDeclarationHaveABody())
      bodies.push_back(
          sources.getExpansionRange(function->getBody()->getSourceRange()).getAsRange());
  } else if (const auto *scope = llvm::dyn_cast<clang::DeclContext>(decl)) {
    for (const clang::Decl *inner : llvm::to_vector(scope->decls()))
      if (!sources.isInSystemHeader(inner->getLocation()))
        findDeviceBodies(inner, sources, bodies);
  }
}

} // namespace

void ErrorLog::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic &diagnostic) {
  if (level < clang::DiagnosticsEngine::Error)
    return;
  llvm::SmallString<128> message;
  diagnostic.FormatDiagnostic(message);
  // Ignore a call to the wrong side from a `__host__ __device__` function. nvcc only warns of it,
  // and Clang diagnoses it late and keeps the call in the AST.
  if (diagnostic.getID() == clang::diag::err_ref_bad_target &&
      message.ends_with("in __host__ __device__ function"))
    return;
  // Clang says this of a template that we instantiate later or never, if it is given a local type.
  if (diagnostic.getID() == clang::diag::err_undefined_internal_type)
    return;
  // The only suggestion is the name itself; see `keepCodeAroundUnknownNames`.
  const bool suggests = diagnostic.getID() == clang::diag::err_undeclared_var_use_suggest;
  errors_.push_back({.location = diagnostic.getLocation(),
                     .id = suggests ? clang::diag::err_undeclared_var_use : diagnostic.getID(),
                     .message = message.str().split("; did you mean").first.str(),
                     .fatal = level == clang::DiagnosticsEngine::Fatal});
}

void watchIncludes(clang::CompilerInstance &compiler, IncludeLog &log) {
  compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<IncludeWatcher>(compiler.getSourceManager(), log));
}

Gaps findGaps(const clang::ASTContext &context, llvm::ArrayRef<const clang::Decl *> declarations,
              const ErrorLog &errors, const IncludeLog &includes) {
  const clang::SourceManager &sources = context.getSourceManager();
  Gaps gaps{.missingHeaders = includes.missing};
  std::vector<clang::SourceRange> deviceBodies;
  if (!errors.errors().empty())
    for (const clang::Decl *declaration : declarations)
      findDeviceBodies(declaration, sources, deviceBodies);

  std::vector<ErrorLog::Error> counted;
  for (const ErrorLog::Error &error : errors.errors()) {
    const clang::SourceLocation at = sources.getExpansionLoc(error.location);
    const auto holdsIt = [&](clang::SourceRange body) {
      return body.isValid() && sources.isPointWithin(at, body.getBegin(), body.getEnd());
    };
    // Errors in system headers and device code do not count, unless they are fatal: after a fatal
    // error Clang reports and instantiates nothing more.
    if (!error.fatal && at.isValid() &&
        (sources.isInSystemHeader(at) || llvm::any_of(deviceBodies, holdsIt)))
      continue;
    counted.push_back(error);
    if (gaps.errors++ != 0)
      continue;
    gaps.firstMessage = error.message;
    if (const llvm::StringRef file = sources.getFilename(at); !file.empty())
      gaps.firstError = {.file = ir::Name(support::realPath(file)),
                         .line = sources.getExpansionLineNumber(at),
                         .column = sources.getExpansionColumnNumber(at)};
  }
  gaps.forgottenHeaders = forgottenHeaders(counted);
  gaps.undefinedMacros = undefinedMacros(counted);
  return gaps;
}

} // namespace cutidy::frontend
