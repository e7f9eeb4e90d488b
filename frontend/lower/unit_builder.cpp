#include "frontend/lower/unit_builder.h"

#include "frontend/lower/function_builder.h"
#include "frontend/lower/library.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <map>

namespace cutidy::frontend {

using namespace clang;
using contracts::Space;

namespace {

/// Clang drops an initialiser that does not parse, which must not pass for the default of zero.
bool hasLostInitializer(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  const std::optional<Token> next =
      variable.hasInit() ? std::nullopt
                         : Lexer::findNextToken(variable.getEndLoc(), context.getSourceManager(),
                                                context.getLangOpts());
  return next && next->isOneOf(tok::equal, tok::l_brace, tok::l_paren);
}

Space spaceOf(const VarDecl *variable, const SourceMap &sources) {
  for (const AnnotateAttr *annotation : variable->specific_attrs<AnnotateAttr>())
    if (annotation->getAnnotation() == "managed")
      return Space::Managed;
  if (isDeviceVariable(*variable) || variable->hasAttr<CUDASharedAttr>())
    return Space::Symbol;
  // Plain C++ defines `__constant__` away, but the linker merges its inline and extern variables
  // with those of the CUDA files.
  if ((variable->isInlineSpecified() || variable->hasExternalStorage()) &&
      !variable->getLangOpts().CUDA && !sources.isLibrary(variable)) {
    const llvm::StringRef specifiers = sources.specifiersOf(variable);
    if (specifiers.contains("__managed__"))
      return Space::Managed;
    if (specifiers.contains("__constant__") || specifiers.contains("__device__"))
      return Space::Symbol;
  }
  return Space::Static;
}

/// Whether to lower a function even if nothing in this file refers to it. Device code that each
/// file compiles for itself (templates, inline and static functions) is lowered only if a launch
/// leads to it.
bool isWantedAnyway(const FunctionDecl &function) {
  const bool isKernel = function.hasAttr<CUDAGlobalAttr>();
  if (isKernel && function.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDefinition)
    return true;
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  const bool isCalledByName = !isKernel && (method == nullptr || !method->isVirtual());
  if (runsOnlyOnDevice(function) &&
      (function.isTemplateInstantiation() ||
       (isCalledByName && (function.isInlined() || !function.isExternallyVisible()))))
    return false;
  return function.hasBody() && !function.isImplicit();
}

/// Whether a function with no body in this file can have one in another. An inline or implicit
/// function cannot: it lacks a body only because this file never uses it.
bool isDefinedElsewhere(const FunctionDecl &function) {
  if (function.getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration)
    return true;
  const FunctionDecl *pattern = function.getTemplateInstantiationPattern();
  return !function.isInlined() && (pattern == nullptr || !pattern->isDefined());
}

const FunctionDecl *patternOf(const FunctionDecl &function) {
  return function.isTemplateInstantiation() ? function.getTemplateInstantiationPattern() : nullptr;
}

} // namespace

ir::Unit lowerUnit(const ParsedSource &source) {
  return UnitBuilder(source).build();
}

bool runsOnlyOnDevice(const FunctionDecl &function) {
  return function.hasAttr<CUDAGlobalAttr>() ||
         (function.hasAttr<CUDADeviceAttr>() && !function.hasAttr<CUDAHostAttr>());
}

UnitBuilder::UnitBuilder(const ParsedSource &source)
    : source_(source), context_(source.context), sources_(source.context, source.errors),
      mangler_(source.context.createMangleContext()) {}

ir::Unit UnitBuilder::build() && {
  unit_.file = sources_.fileName(context_.getSourceManager().getMainFileID());
  if (!source_.errors.empty())
    for (const Decl *declaration : source_.declarations)
      invalidMembers_.addFrom(declaration);
  for (const Decl *declaration : source_.declarations)
    findDefinitions(declaration);
  lowerPending();
  for (; !kernels_.empty(); kernels_.pop_front()) {
    const FunctionDecl *kernel = kernels_.front();
    if (!admit(*kernel, function(kernel)))
      continue;
    queue(kernel, function(kernel));
    charge(*kernel, lowerPending());
  }
  unit_.macroPaths = sources_.takeMacroPaths();
  return std::move(unit_);
}

bool UnitBuilder::admit(const FunctionDecl &function, ir::Name key) {
  constexpr std::size_t kernelShare = 2'000;
  constexpr std::size_t hostShare = 4'000;
  const FunctionDecl *pattern = patternOf(function);
  // An instantiation whose template has no body in this file uses none of the budget.
  if (!source_.rationsTemplates || pattern == nullptr || !pattern->hasBody())
    return true;
  const auto *method = dyn_cast<CXXMethodDecl>(&function);
  const void *signature = method != nullptr
                              ? method->getParent()
                              : function.getType().getCanonicalType().getAsOpaquePtr();
  if (budgets_[pattern].admits(std::bit_cast<std::uintptr_t>(signature),
                               function.hasAttr<CUDAGlobalAttr>() ? kernelShare : hostShare))
    return true;
  unit_.rationed.push_back(key);
  return false;
}

void UnitBuilder::charge(const FunctionDecl &function, std::size_t instructions) {
  if (const FunctionDecl *pattern = patternOf(function))
    budgets_[pattern].charge(instructions);
}

ir::Name UnitBuilder::declaringHeader(const Decl *declaration) {
  if (const auto *function = dyn_cast<FunctionDecl>(declaration)) {
    if (const FunctionTemplateDecl *pattern = function->getPrimaryTemplate())
      declaration = pattern;
    else if (const FunctionDecl *member = function->getInstantiatedFromMemberFunction())
      declaration = member;
  }
  const Decl *first = declaration->getCanonicalDecl();
  const ir::Name file = sources_.span(first->getLocation()).file;
  return sources_.isLibrary(first) || file == unit_.file ? ir::Name() : file;
}

std::size_t UnitBuilder::lowerPending() {
  std::size_t instructions = 0;
  for (; !pending_.empty(); pending_.pop_front()) {
    const auto [declaration, key] = pending_.front();
    const auto *function = dyn_cast<FunctionDecl>(declaration);
    // Only the project's host functions are budgeted here. Device functions are charged to the
    // kernel that calls them, and the library code that gets lowered is small.
    const bool isRationed =
        function != nullptr && !runsOnlyOnDevice(*function) && !sources_.isLibrary(function);
    if (isRationed && !admit(*function, key))
      continue;
    FunctionBuilder builder(*this, key);
    unit_.functions.push_back(
        function != nullptr ? std::move(builder).lower(function)
                            : std::move(builder).lowerInitializer(cast<VarDecl>(declaration)));
    if (isRationed)
      charge(*function, unit_.functions.back()->outline.instructions);
    instructions += unit_.functions.back()->outline.instructions;
  }
  return instructions;
}

/// Visits a template's instantiations in order of name. A precompiled header does not keep their
/// order of creation, and the IR must be the same with and without one.
template <class Pattern>
void UnitBuilder::findInstances(const Pattern *pattern) {
  std::multimap<std::string, const Decl *> byName;
  for (const auto *instance : llvm::to_vector(pattern->specializations())) {
    if constexpr (std::is_same_v<Pattern, ClassTemplateDecl>)
      byName.emplace(QualType(context_.getCanonicalTagType(instance)).getAsString(), instance);
    else if (isWantedAnyway(*instance))
      byName.emplace(linkageName(instance), instance);
  }
  for (const Decl *instance : llvm::make_second_range(byName))
    findDefinitions(instance);
}

void UnitBuilder::findDefinitions(const Decl *declaration) {
  if (declaration == nullptr || sources_.isLibrary(declaration))
    return;
  if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(declaration)) {
    if (pattern->isCanonicalDecl() || sources_.isLibrary(pattern->getCanonicalDecl()))
      findInstances(pattern);
  } else if (const auto *pattern = dyn_cast<ClassTemplateDecl>(declaration)) {
    // Visit only the first declaration, or a class that befriends its own template would recurse
    // forever.
    if (pattern->isCanonicalDecl())
      findInstances(pattern);
  } else if (const auto *befriended = dyn_cast<FriendDecl>(declaration)) {
    findDefinitions(dyn_cast_or_null<FunctionDecl>(befriended->getFriendDecl()));
  } else if (declaration->isTemplated()) {
    return;
  } else if (const auto *defined = dyn_cast<FunctionDecl>(declaration)) {
    if (isWantedAnyway(*defined))
      function(defined);
  } else if (const auto *variable = dyn_cast<VarDecl>(declaration)) {
    if (variable->isThisDeclarationADefinition() != VarDecl::DeclarationOnly &&
        !variable->isInvalidDecl())
      global(variable);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(declaration)) {
    // Copy the list first: lookups during the visit may add declarations to it.
    for (const Decl *inner : llvm::to_vector(cast<DeclContext>(declaration)->decls()))
      findDefinitions(inner);
  }
}

std::string UnitBuilder::linkageName(const NamedDecl *declaration) {
  if (declaration->isInvalidDecl())
    return plainName(declaration) + "@" +
           std::to_string(sources_.span(declaration->getLocation()).line);
  if (!mangler_->shouldMangleDeclName(declaration)) {
    const auto *variable = dyn_cast<VarDecl>(declaration);
    if (variable == nullptr || !variable->isStaticLocal())
      return declaration->getNameAsString();
    // Use the line relative to the enclosing function, so that the name does not change when lines
    // are added above the function.
    const auto lineOf = [&](const Decl *each) { return sources_.span(each->getLocation()).line; };
    return plainName(variable) + "@" +
           std::to_string(lineOf(variable) - lineOf(cast<Decl>(variable->getDeclContext())));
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

ir::Name UnitBuilder::function(const FunctionDecl *declaration) {
  const FunctionDecl *canonical = declaration->getCanonicalDecl();
  if (const auto known = names_.find(canonical); known != names_.end())
    return known->second;
  // Clang lets a host function and a device function share a signature.
  const bool deviceOnly =
      declaration->hasAttr<CUDADeviceAttr>() && !declaration->hasAttr<CUDAHostAttr>();
  const ir::Name key(linkageName(declaration) + (deviceOnly ? ".device" : ""));
  names_[canonical] = key;
  if (declaration->isTemplateInstantiation() && declaration->hasAttr<CUDAGlobalAttr>())
    kernels_.push_back(declaration);
  else
    queue(declaration, key);
  return key;
}

void UnitBuilder::queue(const FunctionDecl *declaration, ir::Name key) {
  const bool isOwn = !sources_.isLibrary(declaration);
  if ((isOwn || isFollowed(declaration)) && !source_.instantiate(*declaration) && isOwn)
    sources_.addError(declaration->getEndLoc());
  const FunctionDecl *definition = nullptr;
  if (declaration->hasBody(definition) && definition->getBody() != nullptr &&
      !definition->isDependentContext()) {
    if (!sources_.isLibrary(definition) || isFollowed(definition))
      pending_.emplace_back(definition, key);
  } else if (isDefinedElsewhere(*declaration)) {
    unit_.imports.push_back({key, declaringHeader(declaration)});
  }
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
                    .space = spaceOf(variable, sources_),
                    .declaredIn = declaringHeader(variable),
                    .defined = definition != nullptr && !hasLostInitializer(*variable),
                    .internal = !variable->isExternallyVisible(),
                    .constant = variable->getType().isConstant(context_),
                    .shared = variable->hasAttr<CUDASharedAttr>(),
                    .inFunction = variable->isStaticLocal()};
  if (global.defined && variable->hasInit() && !initialisesOnFirstPass(variable)) {
    // The compiler works out a device variable's constructor, and the host never runs it.
    // Of a library's variables, only constants such as `torch::kCUDA` are worth a value.
    if ((sources_.isLibrary(variable) &&
         !(variable->isConstexpr() && variable->getType()->isEnumeralType())) ||
        (global.space != contracts::Space::Static && isa<CXXConstructExpr>(variable->getInit()))) {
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
