#pragma once

#include "analysis/values/facts.h"
#include "analysis/values/operator.h"

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <set>

namespace cutidy::analysis {

/// The same operation in the other enumeration. Only for those from `Divide` to `Maximum`.
Operator operatorFor(Definition definition);
Definition definitionOf(Operator op);

using Inputs = std::set<Symbol>;

/// The symbols that `values` are computed from: `n` and `m` for `(n + 1) / m`.
Inputs inputsIn(const Symbols &symbols, llvm::ArrayRef<Polynomial> values);

/// A number for each of some inputs.
using Valuation = std::map<Symbol, std::int64_t>;

/// Evaluates many values for one valuation, and works out each symbol that they share only once.
class Evaluator {
public:
  Evaluator(const Symbols &symbols, const Valuation &valuation)
      : symbols_(symbols), valuation_(valuation) {}

  /// As `evaluate`.
  std::optional<std::int64_t> valueOf(const Polynomial &value);

private:
  Range compute(const SymbolInfo &info);
  Range rangeOf(Symbol symbol);
  Range rangeOf(const Polynomial &value);

  const Symbols &symbols_;
  const Valuation &valuation_;
  llvm::SmallDenseMap<Symbol, Range, 16> computed_;
};

/// Empty if the value needs an input that has no number, or is undefined or too large. A pitch that
/// has no number is the one that today's GPUs give.
std::optional<std::int64_t> evaluate(const Symbols &symbols, const Polynomial &value,
                                     const Valuation &valuation);

} // namespace cutidy::analysis
