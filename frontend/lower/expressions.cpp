// FunctionBuilder: names, members, casts and other expressions that are not operators or calls.

#include "frontend/lower/forms.h"
#include "frontend/lower/function_builder.h"
#include "frontend/text/header_templates.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cutidy::frontend {

using namespace clang;
using ir::Op;

namespace {

/// Strips parentheses and wrapper nodes, such as those for default arguments and constants.
const Expr *unwrap(const Expr *expression) {
  expression = expression->IgnoreParens();
  if (const auto *folded = dyn_cast<ConstantExpr>(expression))
    return unwrap(folded->getSubExpr());
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(expression))
    return unwrap(argument->getExpr());
  if (const auto *initializer = dyn_cast<CXXDefaultInitExpr>(expression))
    return unwrap(initializer->getExpr());
  if (const auto *substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(expression))
    return unwrap(substituted->getReplacement());
  if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expression))
    return unwrap(rewritten->getSemanticForm());
  return expression;
}

/// The pointer that an access goes through: `p` in `p[i].x`.
const Expr *pointerOf(const Expr *place) {
  place = place->IgnoreParenCasts();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(place))
    return element->getBase()->IgnoreParenCasts();
  if (const auto *unary = dyn_cast<UnaryOperator>(place);
      unary != nullptr && unary->getOpcode() == UO_Deref)
    return unary->getSubExpr()->IgnoreParenCasts();
  if (const auto *member = dyn_cast<MemberExpr>(place);
      member != nullptr && !member->isImplicitAccess())
    return member->isArrow() ? member->getBase()->IgnoreParenCasts() : pointerOf(member->getBase());
  return place;
}

/// "threadIdx.x", "blockDim.y" and the like, however the code spells them. Clang implements them as
/// properties of classes such as `__cuda_builtin_threadIdx_t`.
ir::Name builtInVariableName(const Expr *expression) {
  const auto *access = dyn_cast<PseudoObjectExpr>(expression);
  const auto *property =
      access != nullptr ? dyn_cast<MSPropertyRefExpr>(access->getSyntacticForm()->IgnoreParens())
                        : nullptr;
  if (property == nullptr)
    return {};
  const MSPropertyDecl *member = property->getPropertyDecl();
  llvm::StringRef variable = cast<NamedDecl>(member->getDeclContext())->getName();
  if (!variable.consume_front("__cuda_builtin_") || !variable.consume_back("_t"))
    return {};
  return ir::Name((variable + "." + member->getName()).str());
}

const VarDecl *namedVariable(const Expr *expression) {
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return dyn_cast<VarDecl>(reference->getDecl());
  const auto *member = dyn_cast<MemberExpr>(expression);
  return member != nullptr ? dyn_cast<VarDecl>(member->getMemberDecl()) : nullptr;
}

/// Whether an expression uses `sizeof`, directly or through the initialisers of up to `namesLeft`
/// nested variables. Folding such a constant to a number would hide the `sizeof` from the checks.
bool usesSizeof(const Stmt *statement, unsigned namesLeft = 4) {
  if (statement == nullptr)
    return false;
  if (isa<UnaryExprOrTypeTraitExpr>(statement))
    return true;
  if (const auto *expression = dyn_cast<Expr>(statement))
    if (const VarDecl *variable = namedVariable(expression))
      return namesLeft > 0 && usesSizeof(variable->getAnyInitializer(), namesLeft - 1);
  return llvm::any_of(statement->children(),
                      [&](const Stmt *child) { return usesSizeof(child, namesLeft); });
}

/// The `512` of a member `const int threads = 512;`, if no constructor gives it another value.
const Expr *soleValueOfMember(const Expr *expression, const SourceMap &sources) {
  const auto *access = dyn_cast<MemberExpr>(expression);
  const auto *field = access != nullptr ? dyn_cast<FieldDecl>(access->getMemberDecl()) : nullptr;
  if (field == nullptr || !field->hasInClassInitializer() || !field->getType().isConstQualified() ||
      !isa<CXXThisExpr>(access->getBase()->IgnoreImpCasts()))
    return nullptr;
  const auto *record = cast<CXXRecordDecl>(field->getParent());
  const auto maySetIt = [&](const Decl *member) {
    const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(member->getAsFunction());
    if (constructor == nullptr || !constructor->isUserProvided())
      return false;
    const auto *definition = cast_or_null<CXXConstructorDecl>(constructor->getDefinition());
    // Clang drops an initialiser that does not parse.
    return definition == nullptr || sources.hasError(definition->getSourceRange()) ||
           llvm::any_of(definition->inits(), [&](const CXXCtorInitializer *initializer) {
             return initializer->isWritten() && initializer->getMember() == field;
           });
  };
  return record->isAggregate() || llvm::any_of(record->decls(), maySetIt)
             ? nullptr
             : field->getInClassInitializer();
}

} // namespace

std::optional<std::int64_t> FunctionBuilder::fold(const Expr *expression) const {
  // Fold `__LINE__` to 1. With the real number, inserting a line would change the IR of every
  // function below it that uses an error-checking macro.
  if (isLineNumber(expression, context_))
    return 1;
  Expr::EvalResult result;
  if (expression->isValueDependent() || expression->containsErrors() ||
      !expression->getType()->isIntegralOrEnumerationType() ||
      !expression->EvaluateAsInt(result, context_))
    return std::nullopt;
  return result.Val.getInt().extOrTrunc(64).getSExtValue();
}

ir::Register FunctionBuilder::value(const Expr *expression) {
  // Generated code can nest deeply enough to overflow the stack.
  constexpr unsigned deepest = 400;
  const llvm::SaveAndRestore nested(depth_, depth_ + 1);
  if (expression == nullptr || expression->getType().isNull() || depth_ > deepest)
    return unknown({});
  expression = unwrap(expression);
  if (isa<RecoveryExpr>(expression) || expression->isTypeDependent())
    return recover(expression);
  if (expression->isPRValue() && isAggregate(expression->getType()))
    return temporary(expression);
  return evaluate(expression);
}

ir::Register FunctionBuilder::evaluate(const Expr *expression) {
  if (const auto *conversion = dyn_cast<CastExpr>(expression))
    return cast(conversion);
  if (const auto *reference = dyn_cast<DeclRefExpr>(expression))
    return variable(reference->getDecl(), reference);
  if (const auto *operation = dyn_cast<BinaryOperator>(expression))
    return binary(operation);
  if (const auto *operation = dyn_cast<UnaryOperator>(expression))
    return unary(operation);
  if (const auto *access = dyn_cast<MemberExpr>(expression))
    return member(access);
  if (const auto *invocation = dyn_cast<CallExpr>(expression))
    return call(invocation, 0);
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expression)) {
    const Register base = value(element->getBase());
    return elementAddress(base, value(element->getIdx()), element->getType(), element);
  }
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression))
    return conditional(choice, 0);
  if (const auto *trait = dyn_cast<UnaryExprOrTypeTraitExpr>(expression))
    return sizeOf(trait);
  if (isa<CXXThisExpr>(expression))
    return self();
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(
          expression))
    return constant(0);
  if (const auto *literal = dyn_cast<StringLiteral>(expression))
    return emit({.op = Op::String,
                 .number = unit_.sizeOf(literal->getType()),
                 .type = type(literal->getType()),
                 .text = ir::Name(literal->getBytes().take_front(200)),
                 .span = span(literal)});
  if (const auto *full = dyn_cast<ExprWithCleanups>(expression)) {
    scopes_.push_back({nullptr, {}});
    const Register result = value(full->getSubExpr());
    popScope();
    return result;
  }
  if (const auto *materialized = dyn_cast<MaterializeTemporaryExpr>(expression))
    return temporary(materialized->getSubExpr(), materialized->getExtendingDecl() != nullptr);
  if (const auto *literal = dyn_cast<CompoundLiteralExpr>(expression))
    return literal->isGLValue() ? temporary(literal->getInitializer(), true)
                                : value(literal->getInitializer());
  if (const auto *list = dyn_cast<InitListExpr>(expression))
    return list->getNumInits() == 0 ? constant(0) : value(list->getInit(0));
  if (const auto *allocation = dyn_cast<CXXNewExpr>(expression))
    return allocate(allocation);
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(expression)) {
    deallocate(deletion);
    return 0;
  }
  if (isa<CXXThrowExpr>(expression)) {
    emitEffect({.op = Op::Throw});
    return 0;
  }
  if (const auto *next = dyn_cast<VAArgExpr>(expression))
    return nextArgument(next);
  if (const auto *compound = dyn_cast<StmtExpr>(expression))
    return statementExpression(compound);
  if (const auto *shared = dyn_cast<OpaqueValueExpr>(expression);
      shared != nullptr && opaqueValues_.contains(shared))
    return opaqueValues_[shared];
  return opaque(expression);
}

ir::Register FunctionBuilder::opaque(const Expr *expression) {
  if (const std::optional<std::int64_t> known = fold(expression))
    return constant(*known);
  // Floats are not tracked, so a constant keeps only whether it is zero.
  if (llvm::APFloat known(0.0); expression->isPRValue() &&
                                expression->getType()->isRealFloatingType() &&
                                !expression->isValueDependent() && !expression->containsErrors() &&
                                expression->EvaluateAsFloat(known, context_))
    return constant(known.isZero() ? 0 : 1);
  if (const ir::Name name = builtInVariableName(expression))
    return emit({.op = Op::Unknown, .type = type(expression->getType()), .text = name});
  return unknown(expression->isGLValue() ? QualType(context_.VoidPtrTy) : expression->getType());
}

ir::Register FunctionBuilder::self() {
  if (aggregateThis_ != 0)
    return aggregateThis_;
  if (!function_.owner)
    return unknown(context_.VoidPtrTy);
  const Register object =
      emit({.op = Op::Load, .a = localAddress(0), .type = body_.locals.front().type});
  if (capturedThis_ == nullptr)
    return object;
  const Register captured = fieldAddress(object, capturedThis_);
  return capturedThis_->getType()->isPointerType() ? load(captured, capturedThis_->getType())
                                                   : captured;
}

ir::Register FunctionBuilder::variable(const ValueDecl *declaration, const Expr *use) {
  if (const auto *function = dyn_cast<FunctionDecl>(declaration))
    return emit({.op = Op::Function, .name = unit_.function(function)});
  if (const auto *enumerator = dyn_cast<EnumConstantDecl>(declaration)) {
    // Clang numbers an enumerator whose value did not parse as if it had none.
    if (unit_.sources().hasError(
            llvm::cast<EnumDecl>(enumerator->getDeclContext())->getSourceRange()))
      return unknown(context_.IntTy);
    return emit({.op = Op::Constant,
                 .number = enumerator->getInitVal().extOrTrunc(64).getSExtValue(),
                 .name = unit_.sources().isLibrary(enumerator) ? ir::Name(enumerator->getName())
                                                               : ir::Name()});
  }
  if (declaration == returnedInPlace_)
    return ir::resultAddress;

  Register address = 0;
  QualType declared = declaration->getType();
  const auto *named = dyn_cast<VarDecl>(declaration);
  if (const FieldDecl *field = captures_.lookup(declaration)) {
    address = fieldAddress(
        emit({.op = Op::Load, .a = localAddress(0), .type = body_.locals.front().type}), field);
    declared = field->getType();
  } else if (const auto *local = locals_.find(declaration); local != locals_.end()) {
    address = localAddress(local->second);
    if (body_.locals[local->second].isReference && !declared->isReferenceType())
      declared = context_.getLValueReferenceType(declared);
  } else if (const auto *binding = dyn_cast<BindingDecl>(declaration)) {
    return value(binding->getBinding());
  } else if (named != nullptr && named->hasGlobalStorage() && !named->isInvalidDecl() &&
             named->getDeclName().getAsString() != configuredValue) {
    address = emit({.op = Op::Global, .name = unit_.global(named)});
  } else {
    return use != nullptr && use->isPRValue() ? opaque(use) : unknown(context_.VoidPtrTy);
  }
  return declared->isReferenceType() ? load(address, declared) : address;
}

ir::Register FunctionBuilder::member(const MemberExpr *expression) {
  const auto *field = dyn_cast<FieldDecl>(expression->getMemberDecl());
  if (field == nullptr)
    return variable(expression->getMemberDecl(), expression);
  const Register address = fieldAddress(value(expression->getBase()), field);
  if (field->getType()->isReferenceType())
    return load(address, field->getType());
  // In C, `f().x` is a value and not an lvalue, so it has to be loaded here.
  return expression->isPRValue() && !isAggregate(field->getType()) ? load(address, field->getType())
                                                                   : address;
}

ir::Register FunctionBuilder::fieldAddress(Register record, const FieldDecl *field) {
  return emit({.op = Op::Member,
               .a = record,
               .number = unit_.offsetOf(field),
               .type = type(field->getType()),
               .name = unit_.fieldName(field),
               .text = ir::Name(field->getNameAsString())});
}

/// Where a virtual base lies depends on the class of the whole object, so it is not tracked.
ir::Register FunctionBuilder::virtualBaseAddress() {
  return emit({.op = Op::Unknown, .type = type(context_.VoidPtrTy)});
}

ir::Register FunctionBuilder::baseAddress(Register derived, const CXXRecordDecl *from,
                                          const CXXRecordDecl *to) {
  if (from != nullptr && to != nullptr && from->hasDefinition() && from->isVirtuallyDerivedFrom(to))
    return virtualBaseAddress();
  const std::int64_t offset =
      from != nullptr && to != nullptr && from->hasDefinition() ? unit_.offsetOfBase(from, to) : 0;
  return offset == 0 ? derived : emit({.op = Op::Member, .a = derived, .number = offset});
}

ir::Register FunctionBuilder::elementAddress(Register base, Register index, QualType element,
                                             const Expr *whole) {
  return emit({.op = Op::Index,
               .a = base,
               .b = index,
               .number = element->isVoidType() ? 1 : unit_.sizeOf(element),
               .type = type(element),
               .span = whole != nullptr ? span(whole) : ir::Span()});
}

ir::Instruction FunctionBuilder::access(Op op, Register address, QualType type, const Expr *place) {
  ir::Instruction instruction{.op = op, .a = address, .type = this->type(type)};
  if (place == nullptr)
    return instruction;
  // Bit-fields share their bytes, so their values are left unknown.
  if (place->refersToBitField())
    instruction.type = {};
  instruction.span = span(place);
  instruction.name = text(place->IgnoreParens());
  const Expr *pointer = pointerOf(place);
  instruction.text = pointer == place ? instruction.name : text(pointer);
  return instruction;
}

ir::Register FunctionBuilder::load(Register address, QualType type, const Expr *source) {
  return emit(access(Op::Load, address, type, source));
}

void FunctionBuilder::store(Register address, Register value, QualType type, const Expr *target) {
  ir::Instruction instruction = access(Op::Store, address, type, target);
  instruction.b = value;
  emitEffect(instruction);
}

ir::Register FunctionBuilder::read(const Expr *source) {
  source = unwrap(source);
  // Fold a constant that is not one of this function's locals, rather than load it from memory.
  if (const VarDecl *named = namedVariable(source);
      named != nullptr && !locals_.contains(named) && named->getType().isConstQualified()) {
    if (const std::optional<std::int64_t> known = fold(source)) {
      const Expr *initializer = named->getAnyInitializer();
      const bool keepsSizeof = !unit_.sources().isLibrary(named) && usesSizeof(initializer) &&
                               initializer->isPRValue() && fold(initializer) == known;
      return keepsSizeof ? value(initializer) : constant(*known);
    }
  }
  if (const Expr *sole = soleValueOfMember(source, unit_.sources()); sole != nullptr && fold(sole))
    return value(sole);
  return load(value(source), source->getType(), source);
}

ir::Register FunctionBuilder::changeBase(const CastExpr *expression, bool toBase) {
  const Register object = value(expression->getSubExpr());
  if (llvm::any_of(expression->path(), std::mem_fn(&CXXBaseSpecifier::isVirtual))) {
    // A virtual method that is called through the base may change the rest of the object.
    emitEffect({.op = Op::Forget, .a = object});
    return virtualBaseAddress();
  }
  const auto classOf = [](QualType type) {
    return (type->isPointerType() ? type->getPointeeType() : type)->getAsCXXRecordDecl();
  };
  const CXXRecordDecl *derived =
      classOf(toBase ? expression->getSubExpr()->getType() : expression->getType());
  std::int64_t offset = 0;
  for (const CXXBaseSpecifier *step : expression->path()) {
    const CXXRecordDecl *base = classOf(step->getType());
    if (derived != nullptr && base != nullptr)
      offset += unit_.offsetOfBase(derived, base);
    derived = base;
  }
  return offset == 0 ? object
                     : emit({.op = Op::Member, .a = object, .number = toBase ? offset : -offset});
}

ir::Register FunctionBuilder::cast(const CastExpr *expression) {
  const Expr *operand = expression->getSubExpr();
  const auto convert = [&](QualType to) {
    // Only an explicit cast gets a span: an implicit one says nothing of the type that the author
    // takes the memory to have.
    const bool written = isa<ExplicitCastExpr>(expression);
    return emit({.op = Op::Convert,
                 .a = value(operand),
                 .type = type(to),
                 .name = type(operand->getType()),
                 .span = written ? span(expression) : ir::Span()});
  };
  switch (expression->getCastKind()) {
  case CK_LValueToRValue:
    return read(operand);
  case CK_NullToPointer:
    return constant(0);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return changeBase(expression, true);
  case CK_BaseToDerived:
    return changeBase(expression, false);
  case CK_LValueBitCast:
    return convert(context_.getPointerType(expression->getType()));
  case CK_ArrayToPointerDecay:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_NoOp:
  case CK_UserDefinedConversion:
  case CK_ToVoid:
  case CK_FloatingCast:
  case CK_AddressSpaceConversion:
    return value(operand);
  case CK_IntegralCast:
    if (isa<IntegerLiteral>(operand))
      return opaque(expression);
    return convert(expression->getType());
  case CK_BitCast:
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral:
    return convert(expression->getType());
  case CK_FloatingToIntegral:
    if (const std::optional<Register> rounded = roundedQuotient(expression))
      return *rounded;
    return convert(expression->getType());
  case CK_Dynamic:
    // The result may point into the object, and is not tracked.
    forget(value(operand), ir::Gap::Unsupported, span(expression));
    return opaque(expression);
  default:
    value(operand);
    return opaque(expression);
  }
}

ir::Register FunctionBuilder::conditional(const AbstractConditionalOperator *expression,
                                          Register into) {
  if (const std::optional<Register> rounded = quotientByRemainder(expression))
    return *rounded;
  if (const auto *shortened = dyn_cast<BinaryConditionalOperator>(expression)) {
    const Register common = value(shortened->getCommon());
    opaqueValues_[shortened->getOpaqueValue()] = common;
  }
  const Register result = newRegister();
  const auto arm = [&](const Expr *chosen) {
    const llvm::SaveAndRestore live(liveRegisters_);
    if (into != 0)
      construct(into, chosen);
    else
      emitEffect({.op = Op::Move, .result = result, .a = value(chosen)});
  };
  const Label otherwise = newLabel();
  const Label end = newLabel();
  jumpUnless(expression->getCond(), true, otherwise);
  arm(expression->getTrueExpr());
  jump(end);
  place(otherwise);
  arm(expression->getFalseExpr());
  place(end);
  return result;
}

ir::Register FunctionBuilder::sizeOf(const UnaryExprOrTypeTraitExpr *expression) {
  if (expression->getKind() != UETT_SizeOf)
    return opaque(expression);
  const QualType measured = expression->getTypeOfArgument().getNonReferenceType();
  const Expr *operand =
      expression->isArgumentType() ? nullptr : expression->getArgumentExpr()->IgnoreParens();
  if (unit_.sizeOf(measured) == 0 || expression->containsErrors())
    return unknown(expression->getType());
  return emit({.op = Op::SizeOf,
               .number = unit_.sizeOf(measured),
               .type = type(measured),
               .name = operand != nullptr ? text(operand) : ir::Name(),
               .text = text(expression),
               .span = span(expression)});
}

ir::Register FunctionBuilder::statementExpression(const StmtExpr *expression) {
  const CompoundStmt *body = expression->getSubStmt();
  const auto *last = body->body_empty() ? nullptr : dyn_cast<Expr>(body->body_back());
  Register result = 0;
  scopes_.push_back({body, {}});
  for (const Stmt *child : body->body()) {
    if (child == last)
      result = value(last);
    else
      statement(child);
  }
  popScope();
  return result;
}

} // namespace cutidy::frontend
