#pragma once

#include "analysis/formulas/formulas.h"

namespace cutidy::analysis {

/// Says that a formula lies in a range.
struct Goal {
  Formula formula = 0;
  Range range;
};

/// The ranges of some variables. Any other variable can be anything that its type allows.
using Box = llvm::SmallDenseMap<Formula, Range, 32>;

/// What the formula can be, with its variables in the box.
Range rangeIn(const Formulas &formulas, const Box &box, Formula formula);

struct SearchResult {
  enum class Kind : std::uint8_t { Found, Impossible, Undecided };

  Kind kind = Kind::Undecided;
  // NOLINTNEXTLINE(*-redundant-member-init): the map's default constructor is explicit.
  Box point = Box(); ///< If found, the box with one value for each variable that was searched.
};

/// Looks for values of the `searched` variables with which all the goals hold, whatever the other
/// variables are. It finds the lowest, with the first variable as the most significant.
///
/// It halves the box, and discards the halves in which interval arithmetic rules a goal out. Once a
/// launch's sizes are numbers, that settles most accesses in one step. It gives up after `steps`
/// boxes, and takes those that it used from that count.
SearchResult search(const Formulas &formulas, const Box &box, llvm::ArrayRef<Formula> searched,
                    llvm::ArrayRef<Goal> goals, std::size_t &steps);

} // namespace cutidy::analysis
