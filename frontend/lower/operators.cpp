// FunctionBuilder: built-in operators.

#include "frontend/lower/forms.h"
#include "frontend/lower/function_builder.h"

namespace cutidy::frontend {

using namespace clang;
using ir::Op;

namespace {

Op operationOf(BinaryOperatorKind kind) {
  switch (kind) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Subtract;
  case BO_Mul:
    return Op::Multiply;
  case BO_Div:
    return Op::Divide;
  case BO_Rem:
    return Op::Remainder;
  case BO_Shl:
    return Op::ShiftLeft;
  case BO_Shr:
    return Op::ShiftRight;
  case BO_And:
    return Op::And;
  case BO_Or:
    return Op::Or;
  case BO_Xor:
    return Op::Xor;
  default:
    return Op::Unknown;
  }
}

} // namespace

ir::Register FunctionBuilder::unary(const UnaryOperator *expression) {
  if (expression->isIncrementDecrementOp())
    return increment(expression);
  const Expr *operand = expression->getSubExpr();
  const Register inner = value(operand);
  const auto subtractFrom = [&](std::int64_t left) {
    return emit(
        {.op = Op::Subtract, .a = constant(left), .b = inner, .type = type(expression->getType())});
  };
  switch (expression->getOpcode()) {
  case UO_AddrOf:
    return emit({.op = Op::AddressOf,
                 .form = formOf(operand->IgnoreParens(), context_),
                 .a = inner,
                 .number = isa<ArraySubscriptExpr, CXXOperatorCallExpr>(operand->IgnoreParens()),
                 .type = type(operand->getType()),
                 .text = text(operand->IgnoreParens()),
                 .span = span(expression)});
  case UO_Deref:
  case UO_Plus:
    return inner;
  case UO_Minus:
    return expression->getType()->isRealFloatingType() ? inner : subtractFrom(0);
  case UO_Not:
    return subtractFrom(-1);
  case UO_LNot:
    return emit({.op = Op::Not, .a = inner});
  default:
    return opaque(expression);
  }
}

ir::Register FunctionBuilder::increment(const UnaryOperator *expression) {
  const Expr *target = expression->getSubExpr();
  const QualType counted = target->getType();
  const Register address = value(target);
  const Register before = load(address, counted, target);
  const Register step = constant(expression->isIncrementOp() ? 1 : -1);
  const Register after = counted->isPointerType()
                             ? elementAddress(before, step, counted->getPointeeType(), expression)
                             : emit({.op = Op::Add, .a = before, .b = step, .type = type(counted)});
  store(address, after, counted, target);
  body_.code.back().number = 1;
  if (expression->isGLValue())
    return address;
  return expression->isPrefix() ? after : before;
}

ir::Register FunctionBuilder::binary(const BinaryOperator *expression) {
  if (expression->isAssignmentOp())
    return assignment(expression);
  if (expression->isLogicalOp())
    return logical(expression);
  if (expression->isRelationalOp() || expression->isEqualityOp())
    return comparison(expression);
  const Register left = value(expression->getLHS());
  const Register right = value(expression->getRHS());
  if (expression->isCommaOp())
    return right;
  if (expression->isPtrMemOp()) {
    emitEffect({.op = Op::Forget, .a = left});
    return opaque(expression);
  }
  return arithmetic(expression, left, right);
}

ir::Register FunctionBuilder::assignment(const BinaryOperator *expression) {
  const Expr *target = expression->getLHS();
  const QualType assigned = target->getType();
  Register result = value(expression->getRHS());
  const Register address = value(target);
  if (isAggregate(assigned)) {
    copy(address, result, assigned, nullptr, target);
    return address;
  }
  if (expression->isCompoundAssignmentOp())
    result = arithmetic(expression, load(address, assigned, target), result);
  store(address, result, assigned, target);
  body_.code.back().number = expression->isCompoundAssignmentOp() ? 1 : 0;
  return expression->isGLValue() ? address : result;
}

ir::Register FunctionBuilder::logical(const BinaryOperator *expression) {
  const bool isAnd = expression->getOpcode() == BO_LAnd;
  const Register result = constant(isAnd ? 0 : 1);
  const Label end = newLabel();
  jumpUnless(expression->getLHS(), isAnd, end);
  emitEffect({.op = Op::Convert,
              .result = result,
              .a = value(expression->getRHS()),
              .type = type(context_.BoolTy)});
  liveRegisters_ = result + 1;
  place(end);
  return result;
}

ir::Register FunctionBuilder::comparison(const BinaryOperator *expression) {
  Register left = value(expression->getLHS());
  Register right = value(expression->getRHS());
  const BinaryOperatorKind kind = expression->getOpcode();
  if (kind == BO_GT || kind == BO_LE)
    std::swap(left, right);
  const Register result = emit({.op = expression->isEqualityOp() ? Op::Equal : Op::Less,
                                .a = left,
                                .b = right,
                                .type = type(expression->getLHS()->getType())});
  const bool negated = kind == BO_NE || kind == BO_LE || kind == BO_GE;
  return negated ? emit({.op = Op::Not, .a = result}) : result;
}

ir::Register FunctionBuilder::arithmetic(const BinaryOperator *expression, Register left,
                                         Register right) {
  const BinaryOperatorKind kind =
      expression->isCompoundAssignmentOp()
          ? BinaryOperator::getOpForCompoundAssignment(expression->getOpcode())
          : expression->getOpcode();
  const QualType leftType = expression->getLHS()->getType();
  const QualType rightType = expression->getRHS()->getType();
  const ir::Name resultType = type(expression->getType());
  if (leftType->isPointerType() && rightType->isPointerType()) {
    const Register bytes = emit({.op = Op::Subtract, .a = left, .b = right, .type = resultType});
    const std::int64_t size = std::max<std::int64_t>(unit_.sizeOf(leftType->getPointeeType()), 1);
    return emit({.op = Op::Divide, .a = bytes, .b = constant(size), .type = resultType});
  }
  if (rightType->isPointerType())
    return elementAddress(right, left, rightType->getPointeeType(), expression);
  if (leftType->isPointerType()) {
    if (kind == BO_Sub)
      right = emit({.op = Op::Subtract,
                    .a = constant(0),
                    .b = right,
                    .type = type(context_.getPointerDiffType())});
    return elementAddress(left, right, leftType->getPointeeType(), expression);
  }
  if (!leftType->isIntegralOrEnumerationType() || !rightType->isIntegralOrEnumerationType())
    return unknown(expression->getType());
  // A fix that rounds a quotient up repeats its divisor.
  const bool isRoundable =
      expression->getOpcode() == BO_Div && !expression->HasSideEffects(context_);
  return emit({.op = operationOf(kind),
               .a = left,
               .b = right,
               .type = resultType,
               .name = isRoundable ? text(expression->getLHS()) : ir::Name(),
               .text = isRoundable ? text(expression->getRHS()) : ir::Name(),
               .span = span(expression)});
}

} // namespace cutidy::frontend
