#include "frontend/lower/library.h"

#include "contracts/library.h"
#include "contracts/table.h"
#include "contracts/tensors.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringSwitch.h>

#include <set>

namespace cutidy::frontend {

using namespace clang;
using contracts::Model;
using contracts::Space;

namespace {

std::string recordName(QualType type) {
  const RecordDecl *record = type.isNull() ? nullptr : type->getAsRecordDecl();
  return record != nullptr ? plainName(record) : "";
}

/// Whether a Thrust system's tag is that of a backend that runs on the CPU.
bool isHostSystem(QualType tag) {
  const std::string name = recordName(tag);
  return name.starts_with("thrust::system::cpp::") || name.starts_with("thrust::system::omp::") ||
         name.starts_with("thrust::system::tbb::");
}

/// The one kind of memory that the `allocate` of a project's own allocator asks for.
Space allocatedBy(const CXXRecordDecl *allocator) {
  if (const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(allocator);
      instance != nullptr && !instance->isExplicitSpecialization())
    allocator = instance->getTemplateInstantiationPattern();
  if (allocator == nullptr || !allocator->hasDefinition())
    return Space::Unknown;
  std::set<Space> spaces;
  for (const CXXMethodDecl *method : allocator->getDefinition()->methods())
    if (method->getIdentifier() != nullptr && method->getName() == "allocate")
      for (const contracts::Contract &contract : contractsCalledIn(method->getBody())) {
        if (const contracts::Clause *clause = contract.find(contracts::Verb::Allocate))
          spaces.insert(clause->space);
        else if (contract.find(contracts::Verb::Pin) != nullptr)
          return Space::Pinned;
      }
  // Heap memory does not count, since a helper that is not looked into may pin it.
  return spaces.size() == 1 && !spaces.contains(Space::Heap) ? *spaces.begin() : Space::Unknown;
}

Space storageOf(QualType allocator) {
  if (allocator.isNull())
    return Space::Unknown;
  // Thrust names the kind of memory in the resource that its allocator draws on.
  const std::string spelling = allocator.getCanonicalType().getAsString();
  if (recordName(allocator) == "thrust::mr::stateless_resource_allocator") {
    if (llvm::StringRef(spelling).contains("cudaMallocManaged"))
      return Space::Managed;
    return llvm::StringRef(spelling).contains("cudaMallocHost") ? Space::Pinned : Space::Unknown;
  }
  if (recordName(allocator) == "thrust::device_allocator" &&
      hasHostBackend(allocator->getAsRecordDecl()))
    return Space::Heap;
  return llvm::StringSwitch<Space>(recordName(allocator))
      .Case("std::allocator", Space::Heap)
      .Case("thrust::device_allocator", Space::Device)
      .Default(allocatedBy(allocator->getAsCXXRecordDecl()));
}

/// Searches a library function and its callees for the constructor of `wanted` that they call.
class ConstructorSearch {
public:
  explicit ConstructorSearch(const CXXRecordDecl *wanted) : wanted_(wanted->getCanonicalDecl()) {}

  const CXXConstructorDecl *in(const FunctionDecl *function) {
    constexpr std::size_t mostFunctions = 200;
    if (function == nullptr || !function->hasBody(function) || seen_.size() > mostFunctions ||
        !seen_.insert(function).second)
      return nullptr;
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer *initializer : constructor->inits())
        if (const CXXConstructorDecl *found = in(initializer->getInit()))
          return found;
    return in(function->getBody());
  }

private:
  const CXXConstructorDecl *in(const Stmt *statement) {
    if (statement == nullptr)
      return nullptr;
    const FunctionDecl *callee = nullptr;
    if (const auto *construct = dyn_cast<CXXConstructExpr>(statement)) {
      if (construct->getConstructor()->getParent()->getCanonicalDecl() == wanted_)
        return construct->getConstructor();
      callee = construct->getConstructor();
    } else if (const auto *call = dyn_cast<CallExpr>(statement)) {
      callee = call->getDirectCallee();
    }
    for (const Stmt *child : statement->children())
      if (const CXXConstructorDecl *found = in(child))
        return found;
    return in(callee);
  }

  const CXXRecordDecl *wanted_;
  llvm::SmallPtrSet<const FunctionDecl *, 32> seen_;
};

/// Whether the arguments reach the constructor without a conversion that would have to be run.
bool takesAsTheyAre(const CXXConstructorDecl *constructor, const CallExpr *call) {
  if (constructor->getNumParams() < call->getNumArgs())
    return false;
  for (unsigned index = 0; index < call->getNumArgs(); ++index) {
    const QualType parameter = constructor->getParamDecl(index)->getType().getNonReferenceType();
    const QualType argument = call->getArg(index)->getType();
    if (!(parameter->isScalarType() && argument->isScalarType()) &&
        !ASTContext::hasSameUnqualifiedType(parameter, argument))
      return false;
  }
  return true;
}

} // namespace

std::string plainName(const NamedDecl *declaration) {
  std::string name;
  if (isa<CXXConstructorDecl>(declaration))
    name = cast<NamedDecl>(declaration->getDeclContext())->getNameAsString();
  else if (const auto *conversion = dyn_cast<CXXConversionDecl>(declaration))
    name = conversion->getConversionType()->isBooleanType() ? "operator bool" : "operator";
  else
    name = declaration->getNameAsString();
  for (const DeclContext *scope = declaration->getDeclContext(); scope != nullptr;
       scope = scope->getParent()) {
    const auto *named = dyn_cast<NamedDecl>(scope);
    if (named != nullptr && named->getIdentifier() != nullptr && !scope->isInlineNamespace())
      name.insert(0, named->getName().str() + "::");
  }
  return name;
}

std::string calleeName(const Expr *callee) {
  callee = callee->IgnoreParenImpCasts();
  if (const auto *unresolved = dyn_cast<UnresolvedLookupExpr>(callee)) {
    return unresolved->getNumDecls() > 0 ? plainName(*unresolved->decls_begin())
                                         : unresolved->getName().getAsString();
  }
  const auto *reference = dyn_cast<DeclRefExpr>(callee);
  return reference != nullptr ? plainName(reference->getDecl()) : "";
}

std::vector<contracts::Contract> contractsCalledIn(const Stmt *code) {
  std::vector<contracts::Contract> found;
  for (llvm::SmallVector<const Stmt *> pending = {code}; !pending.empty();) {
    const Stmt *part = pending.pop_back_val();
    if (part == nullptr)
      continue;
    llvm::append_range(pending, part->children());
    if (const auto *call = dyn_cast<CallExpr>(part))
      if (auto contract =
              contracts::findContract(calleeName(call->getCallee()), call->getNumArgs()))
        found.push_back(std::move(*contract));
  }
  return found;
}

QualType templateArgument(const RecordDecl *record, unsigned index) {
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(record);
  if (instance == nullptr || index >= instance->getTemplateArgs().size())
    return {};
  const TemplateArgument &argument = instance->getTemplateArgs()[index];
  return argument.getKind() == TemplateArgument::Type ? argument.getAsType() : QualType();
}

bool hasHostBackend(const RecordDecl *record) {
  const NamespaceDecl *outermost = nullptr;
  for (const DeclContext *scope = record->getParent(); scope != nullptr; scope = scope->getParent())
    if (const auto *space = dyn_cast<NamespaceDecl>(scope))
      outermost = space;
  if (outermost == nullptr || outermost->getName() != "thrust")
    return false;
  const auto *tag = outermost->lookup(&record->getASTContext().Idents.get("device_system_tag"))
                        .find_first<TypedefNameDecl>();
  return tag != nullptr && isHostSystem(tag->getUnderlyingType());
}

ModelledClass classify(const RecordDecl *record) {
  using ir::TypeKind;
  const std::string name = plainName(record);
  const Model model = contracts::modelOf(name);
  if (model == Model::Tensor)
    return {TypeKind::Tensor};
  if (contracts::tensorOptionOf(name) == contracts::TensorOption::Several)
    return {TypeKind::TensorOptions};
  const QualType first = templateArgument(record, 0);
  if (first.isNull())
    return {};
  const QualType second = templateArgument(record, 1);
  const QualType element = record->getASTContext().getBaseElementType(first);
  switch (model) {
  case Model::Accessor:
    // Newer releases have other parameters ahead of the element's type, which the rank follows.
    for (unsigned index = 0;; ++index)
      if (templateArgument(record, index + 1).isNull())
        return {TypeKind::Record, templateArgument(record, index)};
  case Model::Vector:
    // `std::vector<bool>` packs bits, and has no elements to point to.
    if (first->isBooleanType() && record->isInStdNamespace())
      return {};
    return {TypeKind::Vector, first, {}, storageOf(second)};
  case Model::String:
    return {TypeKind::Vector, first, {}, storageOf(templateArgument(record, 2))};
  case Model::Map:
    return {TypeKind::Map, second};
  case Model::Cursor:
    return {TypeKind::Cursor, first};
  case Model::StdFunction:
    return {TypeKind::Callable};
  case Model::UniquePointer:
    return {TypeKind::SmartPointer, element, second};
  case Model::SharedPointer:
    return {TypeKind::SmartPointer, element};
  case Model::DevicePointer:
    // `thrust::pointer` names its system, and the other classes belong to the device system.
    if (second.isNull() ? hasHostBackend(record) : isHostSystem(second))
      return {TypeKind::Iterator, first};
    return {TypeKind::DevicePointer, first};
  case Model::Iterator:
  case Model::ThrustIterator:
    if (first->isPointerType())
      return {TypeKind::Iterator, first->getPointeeType()};
    if (recordName(first) == "thrust::device_ptr")
      return classify(first->getAsRecordDecl());
    return {};
  default:
    return {};
  }
}

bool isFollowed(const NamedDecl *declaration) {
  if (const auto *method = dyn_cast<CXXMethodDecl>(declaration))
    declaration = method->getParent();
  const std::string name = plainName(declaration);
  if (const auto *function = dyn_cast<FunctionDecl>(declaration);
      function != nullptr && name == "std::get" && function->getNumParams() == 1)
    return llvm::is_contained(
        {"std::pair", "std::tuple", "std::array"},
        llvm::StringRef(recordName(function->getParamDecl(0)->getType().getNonReferenceType())));
  const Model model = contracts::modelOf(name);
  return model == Model::Followed || model == Model::Iterator;
}

bool holdsTensor(QualType type) {
  const RecordDecl *record = type.isNull() ? nullptr : type->getAsRecordDecl();
  return record != nullptr && (contracts::modelOf(plainName(record)) == Model::Tensor ||
                               holdsTensor(templateArgument(record, 0)));
}

bool copiesHandle(const CXXMethodDecl *method) {
  const auto isTensor = [](const RecordDecl *record) {
    return record != nullptr && contracts::modelOf(plainName(record)) == Model::Tensor;
  };
  return method->getNumParams() == 1 &&
         (isa<CXXConstructorDecl>(method) || method->getOverloadedOperator() == OO_Equal) &&
         isTensor(method->getParent()) &&
         isTensor(method->getParamDecl(0)->getType().getNonReferenceType()->getAsRecordDecl());
}

bool isThrustPolicy(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() &&
         (llvm::StringRef(plainName(record)).ends_with("execution_policy_base") ||
          llvm::any_of(record->bases(), [](const CXXBaseSpecifier &base) {
            return isThrustPolicy(base.getType());
          }));
}

bool hasPolicy(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (callee == nullptr || isa<CXXMethodDecl>(callee) || call->getNumArgs() == 0)
    return false;
  const QualType first = call->getArg(0)->getType();
  return callee->isInStdNamespace()
             ? recordName(first).find("execution::") != std::string::npos
             : isThrustPolicy(first) && plainName(callee).starts_with("thrust::");
}

const CXXConstructorDecl *forwardedConstructor(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (callee == nullptr || callee->getIdentifier() == nullptr)
    return nullptr;
  QualType made;
  if (callee->getName() == "make_shared")
    made = templateArgument(call->getType()->getAsRecordDecl(), 0);
  else if (const auto *method = dyn_cast<CXXMethodDecl>(callee);
           method != nullptr &&
           (method->getName() == "push_back" || method->getName() == "emplace_back"))
    made = classify(method->getParent()).element;
  const CXXRecordDecl *record = made.isNull() ? nullptr : made->getAsCXXRecordDecl();
  if (record == nullptr)
    return nullptr;
  const CXXConstructorDecl *found = ConstructorSearch(record).in(callee);
  return found != nullptr && takesAsTheyAre(found, call) ? found : nullptr;
}

const CXXConstructorDecl *functorConstructor(const Expr *functor) {
  const CXXRecordDecl *record = functor->getType()->getAsCXXRecordDecl();
  if (record == nullptr || !record->hasDefinition() || soleCallOperator(record) == nullptr)
    return nullptr;
  const bool moves = !functor->isLValue() && record->hasMoveConstructor();
  for (const CXXConstructorDecl *constructor : record->ctors())
    if (moves ? constructor->isMoveConstructor() : constructor->isCopyConstructor())
      return constructor->isTrivial() ? nullptr : constructor;
  return nullptr;
}

const CXXMethodDecl *soleCallOperator(const CXXRecordDecl *record) {
  llvm::SmallVector<const FunctionDecl *, 2> candidates;
  const DeclarationName name = record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl *found : record->lookup(name)) {
    if (const auto *pattern = dyn_cast<FunctionTemplateDecl>(found))
      llvm::copy_if(pattern->specializations(), std::back_inserter(candidates),
                    [](const FunctionDecl *instance) { return instance->hasBody(); });
    else if (const auto *method = dyn_cast<CXXMethodDecl>(found))
      candidates.push_back(method);
  }
  return candidates.size() == 1 ? dyn_cast<CXXMethodDecl>(candidates.front()) : nullptr;
}

bool isDeviceVariable(const ValueDecl &named) {
  return isa<VarDecl>(named) && llvm::any_of(named.attrs(), [](const Attr *attribute) {
           return isa<CUDADeviceAttr, CUDAConstantAttr>(attribute) && !attribute->isImplicit();
         });
}

} // namespace cutidy::frontend
