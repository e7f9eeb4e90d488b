#include "analysis/values/valuation.h"

#include "analysis/values/solver.h"

namespace cutidy::analysis {
namespace {

constexpr int toOperator =
    static_cast<int>(Operator::Divide) - static_cast<int>(Definition::Divide);
static_assert(static_cast<int>(Definition::Maximum) + toOperator ==
              static_cast<int>(Operator::Maximum));

Range rangeOf(const Symbols &symbols, const Polynomial &value, const Valuation &valuation);

Range rangeOf(const Symbols &symbols, Symbol symbol, const Valuation &valuation) {
  if (const auto given = valuation.find(symbol); given != valuation.end())
    return Range::exactly(given->second);
  const SymbolInfo &info = symbols[symbol];
  if (!isComputed(info) && info.definition != Definition::Pitch)
    return {};
  const Range left = rangeOf(symbols, info.left, valuation);
  const Range right = rangeOf(symbols, info.right, valuation);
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

Range rangeOf(const Symbols &symbols, const Polynomial &value, const Valuation &valuation) {
  if (!value.isKnown())
    return {};
  Range sum = Range::exactly(value.constantTerm());
  for (const Polynomial::Term &term : value.terms()) {
    Range product = Range::exactly(term.coefficient);
    for (const Symbol factor : term.factors())
      product = product * rangeOf(symbols, factor, valuation);
    sum = sum + product;
  }
  return sum;
}

} // namespace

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
  const Range range = rangeOf(symbols, value, valuation);
  return isExact(range) ? std::optional(range.low) : std::nullopt;
}

} // namespace cutidy::analysis
