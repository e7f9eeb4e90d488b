#include "frontend/parse/consumer.h"

#include "frontend/lower/lower.h"
#include "support/paths.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

namespace cutidy::frontend {

// Clang never skips the body of a constexpr function, whatever this returns.
bool Consumer::shouldSkipFunctionBody(clang::Decl *decl) {
  const clang::SourceManager &sources = decl->getASTContext().getSourceManager();
  const clang::SourceLocation at = sources.getExpansionLoc(decl->getLocation());
  if (!environment_.skipsLibraryBodies || !sources.isInSystemHeader(at))
    return false;
  const llvm::StringRef file = sources.getFilename(at);
  // Keep the bodies of the standard library's templates, since they instantiate the user's
  // constructors and deleters.
  if (decl->isTemplated() && file.contains("/c++/"))
    return false;
  // Keep these bodies too. The first two headers define `make_cudaExtent`, `make_float2` and so on.
  return !file.ends_with("/driver_functions.h") && !file.ends_with("/vector_functions.hpp") &&
         !file.ends_with("/cutidy_nvcc.h") && !support::isInsideAny(file, job_.ownSystemFolders);
}

void Consumer::HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *function) {
  auto &pending = sema_->PendingInstantiations;
  if (pending.empty() || pending.back().first != function)
    return;
  if (runsOnlyOnDevice(*function)) {
    pending.pop_back();
  } else if (sema_->TUKind == clang::TU_Prefix &&
             !sema_->getSourceManager().isInSystemHeader(function->getLocation())) {
    // Do not instantiate the project's templates in a precompiled header: their definitions, or
    // better overloads, may come later in the file that uses it.
    leftToEachFile_.push_back(pending.back());
    pending.pop_back();
  }
}

void Consumer::HandleTranslationUnit(clang::ASTContext &context) {
  if (sema_->TUKind == clang::TU_Prefix)
    finishPrefix();
  // Clang clears `TUScope` at the end of the file, but the instantiations during lowering need it.
  sema_->TUScope = sema_->getCurScope();
  whenParsed_(context, *this);
}

void Consumer::finishPrefix() {
  llvm::append_range(sema_->PendingInstantiations, leftToEachFile_);
  // Drop these lists from the precompiled header. Every file that uses it would deserialise their
  // declarations, only to look for diagnostics that we do not use.
  auto &unused = sema_->UnusedFileScopedDecls;
  unused.erase(unused.begin(nullptr, /*LocalOnly=*/true), unused.end());
  sema_->DeclsToCheckForDeferredDiags.remove_if([&](const clang::Decl *decl) {
    return sema_->getSourceManager().isInSystemHeader(decl->getLocation());
  });
}

void Consumer::instantiate(const clang::FunctionDecl &function) {
  if (!runsOnlyOnDevice(function) || function.isDefined() || !function.isImplicitlyInstantiable())
    return;
  // NOLINTNEXTLINE(*-const-cast): lowering only reads the AST, and asks for this one change.
  auto *instance = const_cast<clang::FunctionDecl *>(&function);
  sema_->InstantiateFunctionDefinition(function.getPointOfInstantiation(), instance,
                                       /*Recursive=*/true, /*DefinitionRequired=*/false,
                                       /*AtEndOfTU=*/true);
}

} // namespace cutidy::frontend
