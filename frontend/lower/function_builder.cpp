#include "frontend/lower/function_builder.h"

#include "contracts/table.h"
#include "frontend/lower/guessed_types.h"
#include "frontend/lower/library.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/CharInfo.h>

namespace cutidy::frontend {

using namespace clang;
using ir::Op;

namespace {

void describeLaunchLimits(const FunctionDecl &kernel, ir::FunctionHead &head) {
  const auto valueOf = [&](const Expr *limit) -> std::uint32_t {
    const auto value = limit != nullptr && !limit->isValueDependent()
                           ? limit->getIntegerConstantExpr(kernel.getASTContext())
                           : std::nullopt;
    return value ? value->getLimitedValue(UINT32_MAX) : 0;
  };
  if (const auto *bounds = kernel.getAttr<CUDALaunchBoundsAttr>())
    head.mostThreads = valueOf(bounds->getMaxThreads());
  if (const auto *cluster = kernel.getAttr<CUDAClusterDimsAttr>())
    head.cluster = {valueOf(cluster->getX()), valueOf(cluster->getY()), valueOf(cluster->getZ())};
}

/// A function with no `__device__` is device code all the same if NVRTC compiles it with
/// `-default-device`, or if a macro from a missing header marks it, as OptiX's `RT_PROGRAM` does.
/// Its parse errors show both.
ir::Target targetOfUnmarked(const FunctionDecl *function, const SourceMap &sources) {
  const auto isOnlyForDevice = [](llvm::StringRef word) {
    // `atomicAdd` is CUDA's, and `atomic_t` is not.
    return (word.starts_with("atomic") && llvm::any_of(word.substr(6, 1), isUppercase)) ||
           llvm::is_contained<llvm::StringRef>(
               {"__shared__", "__syncthreads", "threadIdx", "blockIdx"}, word);
  };
  // nvcc lets a definition leave out its prototype's `__device__`. Clang sees two overloads.
  const auto isDevicePrototype = [&](const NamedDecl *namesake) {
    const auto *other = dyn_cast<FunctionDecl>(namesake);
    return other != nullptr && other->hasAttr<CUDADeviceAttr>() && !other->isDefined() &&
           !sources.isLibrary(other) &&
           ASTContext::hasSameType(other->getType(), function->getType());
  };
  if (function->hasAttr<CUDAHostAttr>())
    return ir::Target::Host;
  if (llvm::any_of(function->getDeclContext()->getRedeclContext()->lookup(function->getDeclName()),
                   isDevicePrototype))
    return ir::Target::HostAndDevice;
  if (llvm::any_of(sources.wordsAtErrors(function->getSourceRange()), isOnlyForDevice))
    return ir::Target::Device;
  const bool hasUnknownMacro =
      llvm::any_of(sources.wordsAtErrors({function->getBeginLoc(), function->getLocation()}),
                   [](llvm::StringRef word) { return llvm::none_of(word, isLowercase); });
  return hasUnknownMacro ? ir::Target::HostAndDevice : ir::Target::Host;
}

ir::Target targetOf(const FunctionDecl *function, const SourceMap &sources) {
  // A header that is shared with CUDA files says `__device__`, which plain C++ defines away.
  if (!function->getLangOpts().CUDA && !sources.isLibrary(function) &&
      sources.specifiersOf(function).contains("__device__"))
    return sources.specifiersOf(function).contains("__host__") ? ir::Target::HostAndDevice
                                                               : ir::Target::Device;
  if (function->hasAttr<CUDAGlobalAttr>())
    return ir::Target::Kernel;
  const auto *device = function->getAttr<CUDADeviceAttr>();
  if (device == nullptr)
    return function->getLangOpts().CUDA ? targetOfUnmarked(function, sources) : ir::Target::Host;
  return function->hasAttr<CUDAHostAttr>() ? ir::Target::HostAndDevice : ir::Target::Device;
}

ir::Role roleOf(const CXXMethodDecl *method) {
  if (isa<CXXConstructorDecl>(method))
    return ir::Role::Constructor;
  if (isa<CXXDestructorDecl>(method))
    return ir::Role::Destructor;
  return method->getParent()->isLambda() ? ir::Role::Lambda : ir::Role::Method;
}

/// The text that a function's code comes from. A lambda's includes its captures, and that of a
/// constructor in a class includes the members' default initialisers.
SourceRange textOf(const FunctionDecl *function) {
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  if (method != nullptr && method->getParent()->isLambda())
    return {method->getParent()->getLocation(), method->getEndLoc()};
  if (isa<CXXConstructorDecl>(function) && !method->isOutOfLine() &&
      method->getParent()->hasInClassInitializer())
    return method->getParent()->getSourceRange();
  return function->getSourceRange();
}

} // namespace

bool initialisesOnFirstPass(const VarDecl *variable) {
  const Expr *initializer = variable->getInit();
  return variable->isStaticLocal() && initializer != nullptr &&
         (initializer->containsErrors() || initializer->isValueDependent() ||
          !initializer->isConstantInitializer(variable->getASTContext(),
                                              variable->getType()->isReferenceType()));
}

FunctionBuilder::FunctionBuilder(UnitBuilder &unit, ir::Name key)
    : unit_(unit), context_(unit.context()) {
  function_.key = key;
}

ir::Register FunctionBuilder::newRegister() {
  body_.registers = std::max(body_.registers, liveRegisters_ + 1);
  return liveRegisters_++;
}

ir::Register FunctionBuilder::emit(ir::Instruction instruction) {
  instruction.result = newRegister();
  emitEffect(instruction);
  return instruction.result;
}

ir::Register FunctionBuilder::constant(std::int64_t number) {
  return emit({.op = Op::Constant, .number = number});
}

ir::Register FunctionBuilder::unknown(QualType type) {
  const ir::Gap gap = function_.broken ? ir::Gap::ParseError : ir::Gap::Unsupported;
  return emit(
      {.op = Op::Unknown, .number = static_cast<std::int64_t>(gap), .type = this->type(type)});
}

ir::Span FunctionBuilder::span(SourceRange range) {
  ir::Span result = unit_.sources().span(range);
  if (function_.broken || function_.library)
    result.length = 0;
  return result;
}

FunctionBuilder::Label FunctionBuilder::newLabel() {
  labels_.push_back(0);
  return labels_.size() - 1;
}

void FunctionBuilder::place(Label label) {
  labels_[label] = body_.code.size() + 1;
  emitEffect({.op = Op::Label, .number = liveRegisters_});
}

void FunctionBuilder::jump(Label label) {
  emitEffect({.op = Op::Jump, .number = static_cast<std::int64_t>(label)});
}

std::uint32_t FunctionBuilder::newLocal(ir::Name name, QualType type, SourceRange range) {
  const QualType pointee = type->getPointeeType();
  body_.locals.push_back({name, this->type(type), span(range), type->isReferenceType(),
                          type.isRestrictQualified(),
                          !pointee.isNull() && pointee.isConstQualified()});
  return body_.locals.size() - 1;
}

ir::Register FunctionBuilder::localAddress(std::uint32_t local) {
  return emit({.op = Op::Local, .number = local});
}

ir::Register FunctionBuilder::startLocal(std::uint32_t local) {
  emitEffect({.op = Op::Declare, .number = local});
  return localAddress(local);
}

void FunctionBuilder::endWithScope(std::uint32_t local, QualType type, bool outlivesExpression) {
  auto scope = scopes_.rbegin();
  while (outlivesExpression && scope->block == nullptr && std::next(scope) != scopes_.rend())
    ++scope;
  scope->cleanups.push_back({local, hasDestructor(type) ? type : QualType()});
}

bool FunctionBuilder::hasDestructor(QualType type) const {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return !type->isDependentType() &&
         (type.isDestructedType() != QualType::DK_none ||
          (record != nullptr && unit_.sources().hasLostDestructor(*record)));
}

void FunctionBuilder::destroy(Register address, QualType type, const ir::Span &at) {
  // A library's destructor is not lowered, but it may have a contract, as a device guard's does.
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (const CXXDestructorDecl *own = record != nullptr ? record->getDestructor() : nullptr;
      own != nullptr && unit_.sources().isLibrary(own) &&
      contracts::findContract(plainName(own), 0)) {
    body_.calls.push_back(callTo(own));
    body_.calls.back().arguments.push_back(receiver(address, own));
    emit({.op = Op::Call, .number = std::ssize(body_.calls) - 1, .span = at});
    return;
  }
  emitEffect({.op = Op::Destroy, .a = address, .type = this->type(type), .span = at});
  // This is how a log's fatal messages end the program.
  if (record != nullptr && record->hasDefinition() && record->isAnyDestructorNoReturn())
    emitEffect({.op = Op::Stop});
}

void FunctionBuilder::cleanUp(const Cleanup &cleanup, const ir::Span &at) {
  if (cleanup.function != nullptr) {
    body_.calls.push_back(callTo(cleanup.function));
    body_.calls.back().arguments.push_back({.value = localAddress(cleanup.local)});
    emit({.op = Op::Call, .number = std::ssize(body_.calls) - 1, .span = at});
  }
  if (!cleanup.destroyed.isNull())
    destroy(localAddress(cleanup.local), cleanup.destroyed, at);
  emitEffect({.op = Op::End, .number = cleanup.local, .span = at});
}

void FunctionBuilder::cleanUpTo(std::size_t depth) {
  for (const Scope &scope : llvm::reverse(llvm::drop_begin(scopes_, depth))) {
    const ir::Span end = scope.block != nullptr ? span(scope.block->getEndLoc()) : ir::Span();
    for (const Cleanup &cleanup : llvm::reverse(scope.cleanups))
      cleanUp(cleanup, end.file ? end : body_.locals[cleanup.local].span);
  }
}

// One instruction ends all the locals that have no destructor. Otherwise a function with n locals
// and n early returns, as `CHECK(cudaMalloc(...))` makes, would have n * n instructions.
void FunctionBuilder::cleanUpFrame(const ir::Span &at) {
  for (const Scope &scope : llvm::reverse(scopes_))
    for (const Cleanup &cleanup : llvm::reverse(scope.cleanups))
      if (cleanup.function != nullptr || !cleanup.destroyed.isNull())
        cleanUp(cleanup, at);
  emitEffect({.op = Op::EndFrame, .span = at});
}

void FunctionBuilder::popScope() {
  cleanUpTo(scopes_.size() - 1);
  scopes_.pop_back();
}

void FunctionBuilder::describe(const FunctionDecl *declaration) {
  function_.name = ir::Name(plainName(declaration));
  function_.target = targetOf(declaration, unit_.sources());
  function_.internal = !declaration->isExternallyVisible();
  function_.library = unit_.sources().isLibrary(declaration);
  if (!function_.library)
    for (const SourceLocation use : unit_.invalidMembers().droppedUses(*declaration))
      unit_.sources().addError(use);
  function_.broken =
      declaration->isInvalidDecl() || unit_.sources().hasError(declaration->getSourceRange());
  function_.isInstance = declaration->isTemplateInstantiation();
  function_.isGenerated = declaration->isDefaulted();
  function_.isVariadic = declaration->isVariadic();
  function_.differsOnDevice = function_.target == ir::Target::HostAndDevice && !function_.library &&
                              unit_.sources().hasHostOnlyBranch(declaration->getSourceRange());
  function_.hasPerThreadStream =
      context_.Idents.get("CUDA_API_PER_THREAD_DEFAULT_STREAM").hadMacroDefinition();
  describeLaunchLimits(*declaration, function_);
  if (declaration->getNumParams() > 0)
    if (const QualType first = declaration->getParamDecl(0)->getType()->getPointeeType();
        !first.isNull() && first->isRecordType())
      function_.subject = type(first);
  function_.isPublic = declaration->getAccess() != AS_private;
  function_.span = span(declaration->getLocation());
  function_.extent = unit_.sources().extent(textOf(declaration));
  if (const auto *body = dyn_cast_or_null<CompoundStmt>(declaration->getBody()))
    function_.opening = span(body->getLBracLoc());
  function_.declaredIn = unit_.declaringHeader(declaration);
  function_.takesTensors = llvm::any_of(declaration->parameters(), [](const ParmVarDecl *each) {
    return holdsTensor(each->getType().getNonReferenceType());
  });
  function_.givesTensors = holdsTensor(declaration->getReturnType());

  const auto *method = dyn_cast<CXXMethodDecl>(declaration);
  if (method == nullptr || !method->isImplicitObjectMemberFunction())
    return;
  function_.role = roleOf(method);
  const QualType owner = context_.getCanonicalTagType(method->getParent());
  function_.subject = function_.owner = type(owner);
  // If Clang dropped a member or base of the class, the calls to its constructor and destructor are
  // missing from this body.
  function_.broken |= isa<CXXConstructorDecl, CXXDestructorDecl>(method) &&
                      hasGuessedLayout(owner, unit_.sources());
  llvm::SmallVector<const CXXMethodDecl *> overridden(method->overridden_methods());
  while (!overridden.empty()) {
    const CXXMethodDecl *next = overridden.pop_back_val();
    function_.overrides.push_back(unit_.function(next));
    if (!function_.implements && unit_.sources().isLibrary(next) &&
        contracts::findContract(plainName(next), next->getNumParams()))
      function_.implements = ir::Name(plainName(next));
    llvm::append_range(overridden, next->overridden_methods());
  }
  if (method->getParent()->isLambda())
    method->getParent()->getCaptureFields(captures_, capturedThis_);
  newLocal(ir::Name("this"), method->getThisType(), method->getLocation());
}

const ir::Function *FunctionBuilder::lower(const FunctionDecl *declaration) && {
  declaration_ = declaration;
  describe(declaration);
  for (const ParmVarDecl *parameter : declaration->parameters()) {
    // A parameter with a broken or guessed type gets an unknown type. A class passed by value
    // becomes a reference: the caller makes the copy and passes its address.
    const QualType declared =
        parameter->isInvalidDecl() || isGuessed(parameter->getType().getNonReferenceType())
            ? context_.DependentTy
            : parameter->getType();
    locals_[parameter] =
        newLocal(ir::Name(parameter->getNameAsString()),
                 isAggregate(declared) ? context_.getLValueReferenceType(declared) : declared,
                 parameter->getLocation());
  }
  function_.parameters = body_.locals.size();
  if (function_.isVariadic)
    newLocal({}, context_.VoidPtrTy, declaration->getLocation());
  scopes_.push_back({declaration->getBody(), {}});

  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(declaration)) {
    initializeMembers(constructor);
    // Clang drops an initialiser that has an error.
    if (const SourceRange initializers(declaration->getTypeSpecEndLoc(),
                                       declaration->getBody()->getBeginLoc());
        unit_.sources().hasError(initializers))
      forgetMentioned(initializers);
  }
  const auto *destructor = dyn_cast<CXXDestructorDecl>(declaration);
  const Label epilogue = newLabel();
  if (destructor != nullptr) {
    epilogue_ = epilogue;
    // The derived part is gone, so a virtual call from here runs this class's own method.
    setClass(destructor->getParent());
  }
  if (const SourceRange text = declaration->getBody()->getSourceRange();
      unit_.sources().comparesMissingMacros(text)) {
    function_.broken = function_.hasBlindSpot = true;
    forgetMentioned(text);
  } else {
    statement(declaration->getBody());
  }
  place(epilogue);
  if (destructor != nullptr)
    destroyMembers(destructor->getParent());
  popScope();
  emitEffect({.op = Op::Return, .span = span(declaration->getEndLoc())});
  unwindFrame();
  function_.hasBlindSpot |= hasUnhandledError();
  return finish();
}

const ir::Function *FunctionBuilder::lowerInitializer(const VarDecl *variable) && {
  function_.name = ir::Name(plainName(variable));
  function_.role = ir::Role::Initializer;
  function_.internal = !variable->isExternallyVisible();
  function_.broken = unit_.sources().hasError(variable->getSourceRange());
  function_.hasBlindSpot = function_.broken;
  function_.span = span(variable->getLocation());
  function_.extent = unit_.sources().extent(variable->getSourceRange());
  scopes_.push_back({nullptr, {}});
  initialize(emit({.op = Op::Global, .name = unit_.global(variable)}), variable->getType(),
             variable->getInit());
  emitEffect({.op = Op::Return});
  return finish();
}

void FunctionBuilder::initializeMembers(const CXXConstructorDecl *constructor) {
  const CXXRecordDecl *record = constructor->getParent();
  for (const CXXCtorInitializer *initializer : constructor->inits()) {
    const Register live = liveRegisters_;
    Register address = self();
    QualType initialized = initializer->getInit()->getType();
    if (initializer->isBaseInitializer()) {
      initialized = QualType(initializer->getBaseClass(), 0);
      address = baseAddress(address, record, initializer->getBaseClass()->getAsCXXRecordDecl());
    } else if (const IndirectFieldDecl *indirect = initializer->getIndirectMember()) {
      for (const NamedDecl *step : indirect->chain())
        address = fieldAddress(address, llvm::cast<FieldDecl>(step));
      initialized = indirect->getType();
    } else if (const FieldDecl *field = initializer->getMember()) {
      address = fieldAddress(address, field);
      initialized = field->getType();
    }
    initialize(address, initialized, initializer->getInit());
    liveRegisters_ = live;
  }
  setClass(record);
}

void FunctionBuilder::setClass(const CXXRecordDecl *record) {
  if (!record->isDynamicClass())
    return;
  emitEffect({.op = Op::SetClass, .a = self(), .type = function_.owner});
  // Record no dynamic class for a base at a nonzero offset. A virtual call through it would need
  // `this` adjusted, so it stays unresolved.
  for (const CXXBaseSpecifier &specifier : record->bases())
    if (const CXXRecordDecl *base = specifier.getType()->getAsCXXRecordDecl();
        base != nullptr && base->isDynamicClass() && !specifier.isVirtual() &&
        unit_.offsetOfBase(record, base) != 0)
      emitEffect({.op = Op::SetClass, .a = baseAddress(self(), record, base)});
}

void FunctionBuilder::destroyMembers(const CXXRecordDecl *record) {
  const ir::Span end = span(declaration_->getEndLoc());
  const auto fields = llvm::to_vector(record->fields());
  if (!record->isUnion())
    for (const FieldDecl *field : llvm::reverse(fields))
      if (!field->isInvalidDecl() && hasDestructor(field->getType()))
        destroy(fieldAddress(self(), field), field->getType(), end);
  for (const CXXBaseSpecifier &base : llvm::reverse(record->bases()))
    if (!base.isVirtual() && hasDestructor(base.getType()))
      destroy(baseAddress(self(), record, base.getType()->getAsCXXRecordDecl()), base.getType(),
              end);
}

const ir::Function *FunctionBuilder::finish() {
  for (ir::Instruction &instruction : body_.code) {
    if (instruction.op != Op::Jump && instruction.op != Op::Branch &&
        instruction.op != Op::LoopTest)
      continue;
    // Turn the label into an instruction index. A label inside a statement that did not parse was
    // never placed, so a jump to it ends the path.
    instruction.number = static_cast<std::int64_t>(labels_[instruction.number]) - 1;
    if (instruction.number < 0)
      instruction.op = Op::Stop;
  }
  body_.loops = ir::findLoops(body_);
  function_.hasSkippedWork = declaration_ != nullptr && !function_.library &&
                             unit_.sources().hasSkippedWork(textOf(declaration_), body_);
  function_.outline = ir::outlineOf(body_, [&](ir::Name type) { return unit_.isFunctor(type); });
  return ir::Function::make(std::move(function_), std::move(body_));
}

} // namespace cutidy::frontend
