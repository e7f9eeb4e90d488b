#include "analysis/kernels/induction.h"

#include <llvm/Support/MathExtras.h>

namespace cutidy::analysis {

/// The formula's value, if that is the same in every iteration.
std::optional<Formula> Induction::invariant(Formula formula) {
  for (const Formula part : formulas_.partsOf(formula))
    if (part >= firstInLoop_ && formulas_[part].op == Operator::Leaf &&
        !formulas_.constantOf(part) && !fixed_.contains(part))
      return std::nullopt;
  return formulas_.substitute(formula, fixed_);
}

/// The `step` for which `next` is `placeholder + step`, apart from wrapping around.
std::optional<Formula> Induction::stepOf(Formula placeholder, Formula next) {
  if (next == placeholder)
    return never;
  const FormulaNode node = formulas_[next];
  if (node.op == Operator::Fit)
    return stepOf(placeholder, node.a);
  if (node.op != Operator::Add && node.op != Operator::Subtract)
    return std::nullopt;
  std::optional<Formula> added = invariant(node.b);
  Formula rest = node.a;
  if (!added && node.op == Operator::Add) {
    added = invariant(node.a);
    rest = node.b;
  }
  const std::optional<Formula> step = added ? stepOf(placeholder, rest) : std::nullopt;
  return added && step ? std::optional(formulas_.binary(node.op, *step, *added)) : std::nullopt;
}

std::optional<Formula> Induction::closedForm(Formula first, Formula placeholder, Formula next) {
  if (const std::optional<Formula> step = stepOf(placeholder, next))
    return formulas_.binary(Operator::Add, first,
                            formulas_.binary(Operator::Multiply, *step, counter_));
  if (const std::optional<Formula> assigned = invariant(next))
    return formulas_.choose(formulas_.truth(counter_), *assigned, first);

  const auto unwrapped = [&](Formula formula) {
    while (formulas_[formula].op == Operator::Fit)
      formula = formulas_[formula].a;
    return formula;
  };
  const FormulaNode node = formulas_[unwrapped(next)];
  const std::int64_t operand = formulas_.constantOf(node.b).value_or(0);
  const bool shifts = node.op == Operator::ShiftLeft || node.op == Operator::ShiftRight;
  const bool scales = node.op == Operator::Multiply || node.op == Operator::Divide;
  if (unwrapped(node.a) != placeholder || operand <= 0 ||
      !(shifts || (scales && llvm::isPowerOf2_64(operand))))
    return std::nullopt;
  const Formula bits = formulas_.binary(
      Operator::Multiply, counter_, formulas_.constant(shifts ? operand : llvm::Log2_64(operand)));
  if (shifts)
    return formulas_.binary(node.op, first, bits);
  return formulas_.binary(node.op, first, formulas_.binary(Operator::ShiftLeft, always, bits));
}

} // namespace cutidy::analysis
