#pragma once

#include "analysis/values/operator.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>
#include <tuple>
#include <vector>

namespace cutidy::analysis {

/// An integer expression, as an index into `Formulas`. Unlike a `Polynomial` it is exact: it wraps
/// around where the program does, and keeps both sides of a choice. A formula's operands have lower
/// numbers than it has.
using Formula = std::uint32_t;

/// The constants 0 and 1, which are also the conditions that never and always hold.
inline constexpr Formula never = 0;
inline constexpr Formula always = 1;

struct FormulaNode {
  Operator op = Operator::Leaf;
  Formula a = 0;
  Formula b = 0;
  Formula c = 0;
  Range range; ///< All that it can be. For a `Fit`, that is the range of the type.
  bool isCondition = false;
};

/// A comparison, and the outcome that it must have.
struct Test {
  Formula comparison = 0;
  bool outcome = true;

  bool operator==(const Test &) const = default;
};

/// Makes and holds formulas. Equal formulas have the same number.
///
/// Conditions are kept as binary decision diagrams over comparisons. So after `if (c) ... else ...`
/// the guard `(g && c) || (g && !c)` is `g` again, even if nothing is known of `c`.
class Formulas {
public:
  Formulas();

  const FormulaNode &operator[](Formula formula) const { return nodes_[formula]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// Once this is true, conditions that are combined become unknown.
  [[nodiscard]] bool isFull() const { return nodes_.size() + choices_.size() > mostNodes; }

  Formula constant(std::int64_t value);
  /// A new variable, which equals no other formula.
  Formula variable(Range range);
  Formula binary(Operator op, Formula a, Formula b);
  Formula fit(Formula value, Range type);
  Formula choose(Formula condition, Formula ifTrue, Formula ifFalse);

  /// The condition that `value` is not zero.
  Formula truth(Formula value);
  Formula negation(Formula condition) { return choose(condition, never, always); }
  Formula both(Formula first, Formula second) { return choose(first, second, never); }
  Formula either(Formula first, Formula second) { return choose(first, always, second); }
  Formula unknownCondition() { return truth(variable({0, 1})); }

  /// `formula` with each key of `replacements` replaced by its value. Adds to `replacements`.
  Formula substitute(Formula formula, llvm::DenseMap<Formula, Formula> &replacements);

  [[nodiscard]] std::optional<std::int64_t> constantOf(Formula formula) const;
  /// The formulas and all their operands, in ascending order.
  [[nodiscard]] std::vector<Formula> partsOf(llvm::ArrayRef<Formula> formulas) const;
  /// The tests that must all pass for the condition to hold: `i < n` for `i < n && (a || b)`.
  [[nodiscard]] llvm::SmallVector<Test> impliedTests(Formula condition) const;

private:
  static constexpr std::size_t mostNodes = 60'000;

  Formula intern(const FormulaNode &node);
  Formula combine(Formula condition, Formula ifTrue, Formula ifFalse);
  [[nodiscard]] Formula firstComparison(Formula condition) const;
  /// What the condition comes to if its first comparison is `test.comparison`, with that outcome.
  [[nodiscard]] Formula after(Formula condition, Test test) const;

  std::vector<FormulaNode> nodes_;
  llvm::DenseMap<std::tuple<Operator, Formula, Formula, Formula, std::int64_t>, Formula> index_;
  llvm::DenseMap<std::tuple<Formula, Formula, Formula>, Formula> choices_;
};

} // namespace cutidy::analysis
