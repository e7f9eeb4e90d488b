#include "frontend/lower/unit_builder.h"

#include "frontend/lower/function_builder.h"
#include "frontend/lower/library.h"
#include "frontend/lower/lower.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>

namespace cutidy::frontend {

using namespace clang;
using contracts::Space;

namespace {

template <class Attribute>
bool isWrittenWith(const Decl *declaration) {
  const auto *attribute = declaration->getAttr<Attribute>();
  return attribute != nullptr && !attribute->isImplicit();
}

Space spaceOf(const VarDecl *variable) {
  for (const AnnotateAttr *annotation : variable->specific_attrs<AnnotateAttr>())
    if (annotation->getAnnotation() == "managed")
      return Space::Managed;
  if (isWrittenWith<CUDAConstantAttr>(variable) || isWrittenWith<CUDADeviceAttr>(variable) ||
      variable->hasAttr<CUDASharedAttr>())
    return Space::Symbol;
  return Space::Static;
}

} // namespace

ir::Unit lowerUnit(ASTContext &context, llvm::ArrayRef<SourceLocation> errors) {
  return UnitBuilder(context, errors).build();
}

UnitBuilder::UnitBuilder(ASTContext &context, llvm::ArrayRef<SourceLocation> errors)
    : context_(context), sources_(context, errors), mangler_(context.createMangleContext()) {}

ir::Unit UnitBuilder::build() && {
  unit_.file = sources_.fileName(context_.getSourceManager().getMainFileID());
  // What a precompiled prefix holds is library code, and loading it would undo the saving.
  for (const Decl *declaration : context_.getTranslationUnitDecl()->noload_decls())
    findDefinitions(declaration);
  for (; !pending_.empty(); pending_.pop_front()) {
    const auto [declaration, key] = pending_.front();
    FunctionBuilder builder(*this, key);
    if (const auto *variable = dyn_cast<VarDecl>(declaration))
      unit_.functions.push_back(std::move(builder).lowerInitializer(variable));
    else
      unit_.functions.push_back(std::move(builder).lower(cast<FunctionDecl>(declaration)));
  }
  unit_.inclusions = sources_.inclusions();
  return std::move(unit_);
}

void UnitBuilder::findDefinitions(const Decl *declaration) {
  if (declaration == nullptr || sources_.isLibrary(declaration))
    return;
  const auto findAll = [&](auto declarations) {
    // Lookups made on the way may add to the list.
    for (const Decl *inner : llvm::to_vector_of<const Decl *>(declarations))
      findDefinitions(inner);
  };
  if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
    findAll(pattern->specializations());
  } else if (const auto *pattern = dyn_cast<ClassTemplateDecl>(declaration)) {
    // A class can befriend its own template, so only the first declaration leads on.
    if (pattern->isCanonicalDecl())
      findAll(pattern->specializations());
  } else if (const auto *befriended = dyn_cast<FriendDecl>(declaration)) {
    findDefinitions(dyn_cast_or_null<FunctionDecl>(befriended->getFriendDecl()));
  } else if (declaration->isTemplated()) {
    return;
  } else if (const auto *defined = dyn_cast<FunctionDecl>(declaration)) {
    // Device code that no other file can name matters only if a launch leads to it.
    const bool isOnDemand =
        !defined->hasAttr<CUDAHostAttr>() && defined->isTemplateInstantiation() &&
        (defined->hasAttr<CUDADeviceAttr>() ||
         (defined->hasAttr<CUDAGlobalAttr>() &&
          defined->getTemplateSpecializationKind() == TSK_ImplicitInstantiation));
    if (defined->hasBody() && !defined->isImplicit() && !isOnDemand)
      function(defined);
  } else if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
    if (variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly &&
        !variable->isInvalidDecl())
      global(variable);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(declaration)) {
    findAll(cast<DeclContext>(declaration)->decls());
  }
}

std::string UnitBuilder::linkageName(const NamedDecl *declaration) {
  if (declaration->isInvalidDecl())
    return plainName(declaration) + "@" +
           std::to_string(sources_.span(declaration->getLocation()).line);
  if (!mangler_->shouldMangleDeclName(declaration)) {
    const auto *variable = dyn_cast<VarDecl>(declaration);
    if (variable != nullptr && variable->isStaticLocal())
      return plainName(variable) + "@" +
             std::to_string(sources_.span(variable->getLocation()).line);
    return declaration->getNameAsString();
  }
  GlobalDecl mangled;
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(declaration))
    mangled = GlobalDecl(constructor, Ctor_Complete);
  else if (const auto *destructor = dyn_cast<CXXDestructorDecl>(declaration))
    mangled = GlobalDecl(destructor, Dtor_Complete);
  else if (declaration->hasAttr<CUDAGlobalAttr>())
    mangled = GlobalDecl(cast<FunctionDecl>(declaration), KernelReferenceKind::Kernel);
  else
    mangled = GlobalDecl(declaration);
  std::string name;
  llvm::raw_string_ostream stream(name);
  mangler_->mangleName(mangled, stream);
  return name;
}

/// Tuned kernels come in hundreds of instantiations, which differ little in what they touch.
bool UnitBuilder::isSurplusKernel(const FunctionDecl *definition) {
  constexpr unsigned mostInstantiations = 8;
  const FunctionDecl *pattern = definition->getTemplateInstantiationPattern();
  return pattern != nullptr && definition->hasAttr<CUDAGlobalAttr>() &&
         ++instantiations_[pattern] > mostInstantiations;
}

ir::Name UnitBuilder::function(const FunctionDecl *declaration) {
  const FunctionDecl *canonical = declaration->getCanonicalDecl();
  if (const auto known = names_.find(canonical); known != names_.end())
    return known->second;
  // Clang lets a host function and a device function share a signature.
  const bool deviceOnly =
      declaration->hasAttr<CUDADeviceAttr>() && !declaration->hasAttr<CUDAHostAttr>();
  const ir::Name key(linkageName(declaration) + (deviceOnly ? ".device" : ""));
  names_[canonical] = key;
  const FunctionDecl *definition = nullptr;
  if (declaration->hasBody(definition) && definition->getBody() != nullptr &&
      !definition->isDependentContext() &&
      (!sources_.isLibrary(definition) || isFollowed(definition)) && !isSurplusKernel(definition))
    pending_.emplace_back(definition, key);
  return key;
}

ir::Name UnitBuilder::global(const VarDecl *variable) {
  const VarDecl *canonical = variable->getCanonicalDecl();
  if (const auto known = names_.find(canonical); known != names_.end())
    return known->second;
  const ir::Name key(linkageName(variable));
  names_[canonical] = key;

  const VarDecl *definition = variable->getDefinition();
  if (definition == nullptr)
    definition = variable->getMostRecentDecl()->getActingDefinition();
  if (definition != nullptr)
    variable = definition;
  ir::Global global{.key = key,
                    .name = ir::Name(variable->getNameAsString()),
                    .type = type(variable->getType()),
                    .span = sources_.span(variable->getLocation()),
                    .space = spaceOf(variable),
                    .defined = definition != nullptr,
                    .internal = !variable->isExternallyVisible(),
                    .constant = variable->getType().isConstant(context_),
                    .shared = variable->hasAttr<CUDASharedAttr>(),
                    .inFunction = variable->isStaticLocal()};
  if (global.defined && variable->hasInit() && !initialisesOnFirstPass(variable)) {
    if (sources_.isLibrary(variable)) {
      global.defined = false;
    } else {
      global.initializer = ir::Name(key.str() + ".initializer");
      pending_.emplace_back(variable, global.initializer);
    }
  }
  unit_.globals.push_back(global);
  return key;
}

ir::Name UnitBuilder::guard(const VarDecl *variable) {
  const ir::Name key(global(variable).str() + ".guard");
  unit_.globals.push_back(
      {.key = key, .type = type(context_.IntTy), .defined = true, .internal = true});
  return key;
}

} // namespace cutidy::frontend
