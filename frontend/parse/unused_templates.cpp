#include "frontend/parse/unused_templates.h"

#include "frontend/lower/library.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/Template.h>

namespace cutidy::frontend {
namespace {

using namespace clang;

bool callsCuda(const FunctionDecl *pattern) {
  return pattern != nullptr && llvm::any_of(contractsCalledIn(pattern->getBody()),
                                            std::mem_fn(&contracts::Contract::cuda));
}

void instantiateMethods(Sema &sema, const CXXRecordDecl &instance) {
  for (CXXMethodDecl *method : llvm::to_vector(instance.methods()))
    if (method->isUserProvided() && !method->isDefined() && method->isImplicitlyInstantiable() &&
        callsCuda(method->getTemplateInstantiationPattern()))
      sema.InstantiateFunctionDefinition(instance.getLocation(), method, /*Recursive=*/true,
                                         /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
}

/// Adds an argument for each parameter up to the first that has a default. False if one of them is
/// neither a type nor an integer.
bool makeUpArguments(Sema &sema, const ClassTemplateDecl &pattern,
                     TemplateArgumentListInfo &arguments) {
  constexpr std::int64_t warpSize = 32;
  ASTContext &context = sema.getASTContext();
  const TemplateParameterList &parameters = *pattern.getTemplateParameters();
  for (const NamedDecl *parameter :
       parameters.asArray().take_front(parameters.getMinRequiredArguments())) {
    const auto *number = dyn_cast<NonTypeTemplateParmDecl>(parameter);
    // `double` shows up a hard-coded `sizeof(float)` or `sizeof(int)`, which are the usual slips.
    TemplateArgument argument(context.DoubleTy);
    if (number != nullptr && number->getType()->isBuiltinType() &&
        number->getType()->isIntegerType())
      argument = {context,
                  context.MakeIntValue(number->getType()->isBooleanType() ? 1 : warpSize,
                                       number->getType()),
                  number->getType()};
    else if (!isa<TemplateTypeParmDecl>(parameter))
      return false;
    arguments.addArgument(sema.getTrivialTemplateArgumentLoc(argument, {}, pattern.getLocation()));
  }
  return true;
}

void instantiate(Sema &sema, ClassTemplateDecl &pattern) {
  const SourceLocation at = pattern.getLocation();
  TemplateArgumentListInfo arguments(at, at);
  if (!makeUpArguments(sema, pattern, arguments))
    return;
  const QualType type = sema.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(&pattern), at, arguments, /*Scope=*/nullptr,
      /*ForNestedNameSpecifier=*/false);
  if (!type.isNull())
    sema.isCompleteType(at, type);
}

} // namespace

void instantiateUnusedTemplates(Sema &sema, llvm::ArrayRef<const Decl *> declarations) {
  // A template in a header is left alone, since another file may instantiate it.
  for (const Decl *declaration : declarations) {
    if (!sema.getSourceManager().isInMainFile(declaration->getLocation()))
      continue;
    if (const auto *space = dyn_cast<NamespaceDecl>(declaration))
      instantiateUnusedTemplates(sema, llvm::to_vector_of<const Decl *>(space->decls()));
    const auto *pattern = dyn_cast<ClassTemplateDecl>(declaration);
    if (pattern == nullptr || !pattern->isThisDeclarationADefinition() || pattern->isInvalidDecl())
      continue;
    // A macro that declares a template, as GoogleTest's `TYPED_TEST` does, also picks its
    // arguments.
    if (pattern->specializations().empty() && !pattern->getLocation().isMacroID() &&
        llvm::any_of(pattern->getTemplatedDecl()->methods(), callsCuda))
      // NOLINTNEXTLINE(*-const-cast): the list is constant because lowering only reads it.
      instantiate(sema, *const_cast<ClassTemplateDecl *>(pattern));
    for (const auto *instance : llvm::to_vector(pattern->specializations()))
      if (instance->hasDefinition() && !instance->isInvalidDecl())
        instantiateMethods(sema, *instance);
  }
}

} // namespace cutidy::frontend
