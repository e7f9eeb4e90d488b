#include "frontend/parse/lazy_reader.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/MultiplexExternalSemaSource.h>
#include <clang/Serialization/ASTReader.h>

namespace cutidy::frontend {
namespace {

/// Passes every request on to Clang's reader of precompiled headers, except two.
class LazyReader : public clang::MultiplexExternalSemaSource {
public:
  explicit LazyReader(llvm::IntrusiveRefCntPtr<clang::ASTReader> reader)
      : MultiplexExternalSemaSource(std::move(reader),
                                    llvm::makeIntrusiveRefCnt<clang::ExternalSemaSource>()) {}

  // Clang asks a source for redeclarations only once its generation is above 0.
  using MultiplexExternalSemaSource::incrementGeneration;

  // Given the consumer, the reader would load every definition that needs machine code, and pass
  // it on. Lowering finds the project's own by their files instead; see `ownDeclarations`.
  void StartTranslationUnit(clang::ASTConsumer * /*consumer*/) override {
    MultiplexExternalSemaSource::StartTranslationUnit(nullptr);
  }

  // For a partial specialization, the reader would load all instances of the template, such as
  // thousands of `std::enable_if`, in case another module has declared it too. A chain of
  // precompiled headers has no such duplicates.
  void CompleteRedeclChain(const clang::Decl *decl) override {
    if (!llvm::isa<clang::ClassTemplatePartialSpecializationDecl,
                   clang::VarTemplatePartialSpecializationDecl>(decl))
      MultiplexExternalSemaSource::CompleteRedeclChain(decl);
  }
};

} // namespace

void readPrefixLazily(clang::CompilerInstance &compiler) {
  if (!compiler.getASTReader())
    return;
  const auto reader = llvm::makeIntrusiveRefCnt<LazyReader>(compiler.getASTReader());
  compiler.getASTContext().setExternalSource(reader);
  reader->incrementGeneration(compiler.getASTContext());
}

} // namespace cutidy::frontend
