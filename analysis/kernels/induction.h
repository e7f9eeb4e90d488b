#pragma once

#include "analysis/formulas/formulas.h"

namespace cutidy::analysis {

/// Works out what a variable holds at the start of any iteration of a loop, from what one iteration
/// does to it. It knows a fixed step, as in `i += stride`, and doubling or halving.
class Induction {
public:
  /// `fixed` gives the value of each placeholder that the loop leaves alone. Any other variable
  /// from `firstInLoop` on differs between iterations.
  Induction(Formulas &formulas, Formula counter, Formula firstInLoop,
            llvm::DenseMap<Formula, Formula> fixed)
      : formulas_(formulas), counter_(counter), firstInLoop_(firstInLoop),
        fixed_(std::move(fixed)) {}

  /// The variable starts as `first`, and an iteration turns `placeholder` into `next`.
  std::optional<Formula> closedForm(Formula first, Formula placeholder, Formula next);

private:
  std::optional<Formula> invariant(Formula formula);
  std::optional<Formula> stepOf(Formula placeholder, Formula next);

  Formulas &formulas_;
  Formula counter_;
  Formula firstInLoop_;
  llvm::DenseMap<Formula, Formula> fixed_;
};

} // namespace cutidy::analysis
