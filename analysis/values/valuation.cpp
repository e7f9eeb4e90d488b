#include "analysis/values/valuation.h"

#include "analysis/values/solver.h"

namespace cutidy::analysis {
namespace {

constexpr int toOperator =
    static_cast<int>(Operator::Divide) - static_cast<int>(Definition::Divide);
static_assert(static_cast<int>(Definition::Maximum) + toOperator ==
              static_cast<int>(Operator::Maximum));

} // namespace

Range Evaluator::compute(const SymbolInfo &info) {
  const Range left = rangeOf(info.left);
  const Range right = rangeOf(info.right);
  switch (info.definition) {
  case Definition::Pitch: {
    constexpr std::int64_t alignment = 512;
    return apply(Operator::Divide, left + Range::exactly(alignment - 1),
                 Range::exactly(alignment)) *
           Range::exactly(alignment / pitchUnit);
  }
  case Definition::Positive:
    return apply(Operator::Less, Range::exactly(0), left);
  case Definition::Zero:
    return apply(Operator::Equal, Range::exactly(0), left);
  default:
    return apply(operatorFor(info.definition), left, right);
  }
}

Range Evaluator::rangeOf(Symbol symbol) {
  if (const auto given = valuation_.find(symbol); given != valuation_.end())
    return Range::exactly(given->second);
  const SymbolInfo &info = symbols_[symbol];
  if (!isComputed(info) && info.definition != Definition::Pitch)
    return {};
  if (const auto known = computed_.find(symbol); known != computed_.end())
    return known->second;
  const Range range = compute(info);
  return computed_[symbol] = range;
}

Range Evaluator::rangeOf(const Polynomial &value) {
  if (!value.isKnown())
    return {};
  Range sum = Range::exactly(value.constantTerm());
  for (const Polynomial::Term &term : value.terms()) {
    Range product = Range::exactly(term.coefficient);
    for (const Symbol factor : term.factors())
      product = product * rangeOf(factor);
    sum = sum + product;
  }
  return sum;
}

std::optional<std::int64_t> Evaluator::valueOf(const Polynomial &value) {
  const Range range = rangeOf(value);
  return isExact(range) ? std::optional(range.low) : std::nullopt;
}

Operator operatorFor(Definition definition) {
  return static_cast<Operator>(static_cast<int>(definition) + toOperator);
}

Definition definitionOf(Operator op) {
  return static_cast<Definition>(static_cast<int>(op) - toOperator);
}

Inputs inputsIn(const Symbols &symbols, llvm::ArrayRef<Polynomial> values) {
  Inputs inputs;
  std::set<Symbol> seen;
  llvm::SmallVector<Polynomial> pending(values);
  while (!pending.empty()) {
    for (const Symbol symbol : pending.pop_back_val().symbols()) {
      if (!seen.insert(symbol).second)
        continue;
      if (isComputed(symbols[symbol]))
        pending.append({symbols[symbol].left, symbols[symbol].right});
      else
        inputs.insert(symbol);
    }
  }
  return inputs;
}

std::optional<std::int64_t> evaluate(const Symbols &symbols, const Polynomial &value,
                                     const Valuation &valuation) {
  return Evaluator(symbols, valuation).valueOf(value);
}

} // namespace cutidy::analysis
