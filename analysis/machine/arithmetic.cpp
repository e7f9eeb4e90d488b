#include "analysis/machine/arithmetic.h"

#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace cutidy::analysis {

using ir::Op;
using ir::TypeKind;

namespace {

constexpr std::int64_t wordBits = 64;

std::int64_t wrap(std::uint64_t bits, const ir::Type *type) {
  const auto width = static_cast<unsigned>(type->size * 8);
  if (width == 0 || width >= wordBits)
    return static_cast<std::int64_t>(bits);
  return type->kind == TypeKind::Signed
             ? llvm::SignExtend64(bits, width)
             : static_cast<std::int64_t>(bits & llvm::maskTrailingOnes<std::uint64_t>(width));
}

std::optional<std::uint64_t> fold(Op op, std::int64_t left, std::int64_t right, bool isSigned) {
  const auto first = static_cast<std::uint64_t>(left);
  const auto second = static_cast<std::uint64_t>(right);
  const bool divides = right != 0 && (right != -1 || left != Range::lowest);
  const bool shifts = right >= 0 && right < wordBits;
  switch (op) {
  case Op::Add:
    return first + second;
  case Op::Subtract:
    return first - second;
  case Op::Multiply:
    return first * second;
  case Op::Divide:
    return !divides ? std::nullopt : std::optional(isSigned ? left / right : first / second);
  case Op::Remainder:
    return !divides ? std::nullopt : std::optional(isSigned ? left % right : first % second);
  case Op::ShiftLeft:
    return shifts ? std::optional(first << second) : std::nullopt;
  case Op::ShiftRight:
    return !shifts ? std::nullopt
                   : std::optional(left < 0 && isSigned ? ~(~first >> second) : first >> second);
  case Op::And:
    return first & second;
  case Op::Or:
    return first | second;
  default:
    return first ^ second;
  }
}

Polynomial symbolic(Symbols &symbols, Op op, const Polynomial &left, const Polynomial &right) {
  const std::int64_t shift = right.constant().value_or(-1);
  const Polynomial power = shift >= 0 && shift < wordBits - 1
                               ? Polynomial(static_cast<std::int64_t>(
                                     std::uint64_t{1} << static_cast<std::uint64_t>(shift)))
                               : Polynomial::unknown();
  const auto exactOr = [&](const Polynomial &exact, Definition definition) {
    return exact.isKnown() ? exact : symbols.derived(definition, left, right);
  };
  switch (op) {
  case Op::Add:
    return left + right;
  case Op::Subtract:
    return left - right;
  case Op::Multiply:
    return left * right;
  case Op::Divide:
    return exactOr(left.dividedExactlyBy(right), Definition::Divide);
  case Op::Remainder:
    return exactOr(left.dividedExactlyBy(right) * 0, Definition::Remainder);
  case Op::ShiftLeft:
    return exactOr(left * power, Definition::ShiftLeft);
  case Op::ShiftRight:
    return exactOr(left.dividedExactlyBy(power), Definition::ShiftRight);
  case Op::And: {
    // A mask, or the `n - 1` of `n & (n - 1)`, goes on the right.
    const bool isTurned = left.isConstant() || right - left == 1;
    return symbols.derived(Definition::And, isTurned ? right : left, isTurned ? left : right);
  }
  default:
    return symbols.derived(op == Op::Or ? Definition::Or : Definition::Xor, left, right);
  }
}

/// A `Value::factor` that can make up for any likely ratio between two types, such as 2 for a
/// complex number, 3 or 4 for a vector, and 9 or 16 for a small matrix.
constexpr int allFactors = 144;

int factorOf(const Value &value) {
  constexpr std::int64_t largest = 16;
  const std::int64_t literal = value.isLiteral ? value.number.constantTerm() : 0;
  return literal > 0 && literal <= largest ? static_cast<int>(literal) : value.factor;
}

/// The `measure`, `factor` and `origin` of a result, which track the `sizeof` in its operands.
Value measureOf(Op op, const Value &left, const Value &right) {
  const bool leftPlain = left.measure == Measure::Plain;
  const bool rightPlain = right.measure == Measure::Plain;
  const Value &measured = leftPlain && (!rightPlain || left.origin == nullptr) ? right : left;
  Value kept{.measure = measured.measure,
             .factor = std::lcm(left.factor, right.factor),
             .origin =
                 measured.originIf(Origin::Kind::Quotient) == nullptr ? measured.origin : nullptr};
  const Value mixed{.measure = Measure::Mixed};
  switch (op) {
  case Op::ShiftLeft:
  case Op::Multiply:
    kept.factor =
        op == Op::ShiftLeft ? allFactors : std::gcd(factorOf(left) * factorOf(right), allFactors);
    return leftPlain || rightPlain ? kept : mixed;
  case Op::Add:
  case Op::Subtract: {
    const bool sameUnit =
        left.measure == right.measure &&
        (left.measure != Measure::Sized || left.origin->type == right.origin->type);
    const bool addsNothing = (leftPlain && left.number == 0) || (rightPlain && right.number == 0);
    return sameUnit || addsNothing || measured.measure == Measure::Pitch ? kept : mixed;
  }
  case Op::Divide:
    return leftPlain || right.measure == Measure::Sized ? Value() : mixed;
  default:
    return leftPlain && rightPlain ? Value() : mixed;
  }
}

/// Arithmetic on integers that hold addresses, such as the driver API's `CUdeviceptr`.
Value addressArithmetic(const State &state, Op op, const Value &left, const Value &right) {
  if (op == Op::Subtract && left.object == right.object)
    return {.number = left.number - right.number, .measure = Measure::Mixed};
  if (op == Op::Add && left.object == 0)
    return right.plus(left.number);
  if ((op == Op::Add || op == Op::Subtract) && right.object == 0)
    return left.plus(op == Op::Add ? right.number : 0 - right.number);
  return Value::of(state.world().lost(Reason::Arithmetic));
}

Polynomial isPositive(const State &state, const Polynomial &value) {
  const Range range = state.facts.range(value);
  if (range.low > 0 || range.high <= 0)
    return range.low > 0 ? 1 : 0;
  return state.world().symbols().derived(Definition::Positive, value, 0, {0, 1});
}

Polynomial compareAddresses(const State &state, Op op, const Value &left, const Value &right) {
  if (op == Op::Equal && (left.isNull() || right.isNull()))
    return negation(state, state.truthOf(left.isNull() ? right : left));
  const Object *first = state.find(left.object);
  const Object *second = state.find(right.object);
  if (first == nullptr || second == nullptr)
    return Polynomial::unknown();
  const auto isDefinite = [](const Object *object) {
    return object->exact && object->kind != Object::Kind::Unknown;
  };
  // What the entry's caller gave it was there before any of the local variables.
  const auto predates = [](const Object *given, const Object *local) {
    return given->evidence.reason == Reason::UnknownCaller && local->kind == Object::Kind::Local;
  };
  if (op == Op::Equal && ((isDefinite(first) && isDefinite(second)) || predates(first, second) ||
                          predates(second, first)))
    return 0;
  // Compare the symbols of two unknown pointers, so that repeating the test gives the same answer.
  const Polynomial distance = second->exists + right.number - first->exists - left.number;
  if (first->exists.isConstant() || second->exists.isConstant())
    return Polynomial::unknown();
  return op == Op::Equal ? negation(state, distance) : isPositive(state, distance);
}

/// Compilers keep one copy of equal strings, and code such as `if (METHOD == "fast")` relies on it.
bool areMergedLiterals(const State &state, const Value &left, const Value &right) {
  const Object *first = state.find(left.object);
  const Object *second = state.find(right.object);
  return first != nullptr && second != nullptr && first->kind == Object::Kind::Literal &&
         second->kind == Object::Kind::Literal && first->name && first->name == second->name &&
         first->extent.number == second->extent.number;
}

} // namespace

Polynomial unwrapped(Op op, const Value &left, const Value &right) {
  const std::int64_t first = left.number.constant().value_or(0);
  const std::int64_t second = right.number.constant().value_or(0);
  if (first <= 0 || second <= 0 || left.object != 0 || right.object != 0)
    return Polynomial::unknown();
  if (op == Op::ShiftLeft)
    return second < wordBits - 1
               ? left.number * static_cast<std::int64_t>(std::uint64_t{1}
                                                         << static_cast<std::uint64_t>(second))
               : Polynomial::unknown();
  if (op == Op::Add)
    return left.number + right.number;
  return op == Op::Multiply ? left.number * right.number : Polynomial::unknown();
}

Polynomial negation(const State &state, const Polynomial &value) {
  if (const std::optional<bool> truth = state.facts.truth(value))
    return *truth ? 0 : 1;
  if (state.facts.range(value) == Range{0, 1})
    return 1 - value;
  return state.world().symbols().derived(Definition::Zero, value, 0, {0, 1});
}

Value calculate(const State &state, Op op, const Value &left, const Value &right,
                const ir::Type *type) {
  if (left.object != 0 || right.object != 0)
    return addressArithmetic(state, op, left, right);
  if (!isInteger(type))
    return {};
  Value result = measureOf(op, left, right);
  const Polynomial first = state.facts.resolve(left.number);
  const Polynomial second = state.facts.resolve(right.number);
  if (!first.isConstant() || !second.isConstant())
    result.number = symbolic(state.world().symbols(), op, first, second);
  else if (const auto bits = fold(op, first.constantTerm(), second.constantTerm(),
                                  type->kind == TypeKind::Signed))
    result.number = wrap(*bits, type);
  if (!result.number.isKnown())
    result.number = state.world().lost(Reason::Arithmetic);
  return result;
}

Value compare(const State &state, Op op, const Value &left, const Value &right,
              const ir::Type *type) {
  const auto isHuge = [&](const Value &value) {
    return type->kind == TypeKind::Unsigned && value.number.constant().value_or(0) < 0;
  };
  Polynomial result;
  if (left.object != right.object && !areMergedLiterals(state, left, right)) {
    result = compareAddresses(state, op, left, right);
  } else if (type->kind == TypeKind::Float) {
    result = Polynomial::unknown();
  } else if (op == Op::Less && isHuge(left) != isHuge(right) && left.number.isConstant() &&
             right.number.isConstant()) {
    result = isHuge(right) ? 1 : 0;
  } else if (isHuge(left) != isHuge(right) && !(left.number - right.number).isConstant()) {
    const Polynomial differs =
        state.world().symbols().derived(Definition::Xor, left.number, right.number);
    result = op == Op::Equal ? negation(state, differs) : Polynomial::unknown();
  } else {
    const Polynomial distance = right.number - left.number;
    result = op == Op::Equal ? negation(state, distance) : isPositive(state, distance);
  }
  return Value::of(result.isKnown()
                       ? result
                       : state.world().lost(state.world().here(Reason::Arithmetic), 1, {0, 1}));
}

Value convertInteger(const State &state, Value value, const ir::Type *to) {
  if (to->kind == TypeKind::Bool)
    value = Value::of(1 - negation(state, state.truthOf(value)));
  else if (value.object != 0 && to->size < pointerSize)
    value = {};
  else if (value.object == 0 && value.number.isConstant())
    value.number = wrap(value.number.constantTerm(), to);
  if (!value.number.isKnown())
    value.number = state.world().lost(Reason::Arithmetic);
  return value;
}

Value extreme(const State &state, Definition which, const Value &left, const Value &right) {
  if (left.object != 0 || right.object != 0)
    return {};
  const Range distance = state.facts.range(right.number - left.number);
  if (distance.low >= 0 || distance.high <= 0)
    return (distance.low >= 0) == (which == Definition::Minimum) ? left : right;
  const bool plain = left.measure == Measure::Plain && right.measure == Measure::Plain;
  return {.number = state.world().symbols().derived(which, left.number, right.number),
          .measure = plain ? Measure::Plain : Measure::Mixed};
}

} // namespace cutidy::analysis
