#pragma once

#include "analysis/values/facts.h"
#include "analysis/values/operator.h"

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

/// Empty if the value needs an input that has no number, or is undefined or too large. A pitch that
/// has no number is the one that today's GPUs give.
std::optional<std::int64_t> evaluate(const Symbols &symbols, const Polynomial &value,
                                     const Valuation &valuation);

} // namespace cutidy::analysis
