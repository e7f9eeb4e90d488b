#include "analysis/formulas/search.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace cutidy::analysis {
namespace {

/// The parts of some formulas, numbered afresh, with a range for each. A search narrows the same
/// parts hundreds of times, so each pass visits only those that a change can have reached.
class Intervals {
public:
  Intervals(const Formulas &formulas, const Box &box, llvm::ArrayRef<Formula> roots)
      : parts_(formulas.partsOf(roots)), changed_(parts_.size()), demanded_(parts_.size()) {
    nodes_.reserve(parts_.size());
    ranges_.reserve(parts_.size());
    for (const Formula part : parts_) {
      FormulaNode node = formulas[part];
      if (node.op != Operator::Leaf) {
        for (Formula *operand : {&node.a, &node.b, &node.c})
          *operand = positionOf(*operand);
      } else if (const auto given = box.find(part); given != box.end()) {
        node.range = given->second;
      }
      nodes_.push_back(node);
      const bool isGiven = node.op == Operator::Leaf || isEmpty_;
      ranges_.push_back(isGiven ? node.range : node.range.meet(resultOf(node)));
      isEmpty_ |= ranges_.back().isEmpty();
    }
    inBox_ = ranges_;
  }

  /// Whether the box leaves some part with no value.
  [[nodiscard]] bool isEmpty() const { return isEmpty_; }
  [[nodiscard]] bool has(Formula formula) const {
    return std::ranges::binary_search(parts_, formula);
  }
  /// The new number of a formula, which all the methods below take.
  [[nodiscard]] Formula positionOf(Formula formula) const {
    return llvm::lower_bound(parts_, formula) - parts_.begin();
  }
  Range operator[](Formula position) const { return ranges_[position]; }

  /// Forgets all that was narrowed.
  void reset() {
    ranges_ = inBox_;
    changed_.reset();
    demanded_.reset();
  }

  /// Requires a part to lie in `range`. False if it cannot.
  bool narrow(Formula position, Range range) {
    if (range = range.meet(ranges_[position]); range != ranges_[position]) {
      ranges_[position] = range;
      changed_.set(position);
      demanded_.set(position);
    }
    return !range.isEmpty();
  }

  /// Narrows each part to what its operands allow. False if that leaves one empty.
  bool forwards() {
    if (changed_.none())
      return true;
    for (std::size_t index = changed_.find_first(); index < nodes_.size(); ++index) {
      const FormulaNode &node = nodes_[index];
      if (node.op == Operator::Leaf ||
          !(changed_.test(node.a) || changed_.test(node.b) || changed_.test(node.c)))
        continue;
      const Range range = ranges_[index].meet(resultOf(node));
      if (range.isEmpty())
        return false;
      if (std::exchange(ranges_[index], range) != range)
        changed_.set(index);
    }
    changed_.reset();
    return true;
  }

  /// Narrows the operands of each part to what its range allows. False likewise.
  bool backwards() {
    for (int index = demanded_.find_last(); index >= 0; index = demanded_.find_prev(index))
      if (!narrowOperandsOf(nodes_[index], ranges_[index]))
        return false;
    return true;
  }

private:
  [[nodiscard]] Range resultOf(const FormulaNode &node) const {
    const Range a = ranges_[node.a];
    switch (node.op) {
    case Operator::Fit:
      return wrap(a, node.range);
    case Operator::Choose:
      if (a.isSingle())
        return ranges_[a.low != 0 ? node.b : node.c];
      return ranges_[node.b].hull(ranges_[node.c]);
    default:
      return apply(node.op, a, ranges_[node.b]);
    }
  }

  bool narrowOperandsOf(const FormulaNode &node, Range result) {
    Range a = ranges_[node.a];
    Range b = ranges_[node.b];
    switch (node.op) {
    case Operator::Leaf:
      return true;
    case Operator::Fit:
      return a.meet(node.range) != a || narrow(node.a, result);
    case Operator::Choose:
      if (b.meet(result).isEmpty())
        a = a.meet({0, 0});
      if (ranges_[node.c].meet(result).isEmpty())
        a = a.meet({1, 1});
      return narrow(node.a, a) && (!a.isSingle() || narrow(a.low != 0 ? node.b : node.c, result));
    default:
      narrowOperands(node.op, result, a, b);
      return narrow(node.a, a) && narrow(node.b, b);
    }
  }

  std::vector<Formula> parts_;
  std::vector<FormulaNode> nodes_;
  std::vector<Range> inBox_; ///< What each part can be before anything is narrowed.
  std::vector<Range> ranges_;
  llvm::BitVector changed_;  ///< The parts that have narrowed since the last pass forwards.
  llvm::BitVector demanded_; ///< The parts that must be narrower than their operands make them.
  bool isEmpty_ = false;
};

/// Ranges for some of the parts in an `Intervals`, by their positions there.
using Demands = llvm::SmallVector<Goal, 8>;

/// Shrinks the ranges of `variables` to where the goals may hold. False if they hold nowhere.
bool shrink(Intervals &intervals, Demands &variables, llvm::ArrayRef<Goal> goals) {
  constexpr int rounds = 2;
  intervals.reset();
  for (const Goal &each : llvm::concat<const Goal>(variables, goals))
    if (!intervals.narrow(each.formula, each.range))
      return false;
  for (int round = 0; round < rounds; ++round)
    if (!intervals.forwards() || !intervals.backwards())
      return false;
  for (Goal &variable : variables)
    variable.range = intervals[variable.formula];
  return intervals.forwards();
}

bool holdAtLowest(Intervals &intervals, const Demands &variables, llvm::ArrayRef<Goal> goals) {
  intervals.reset();
  for (const Goal &variable : variables)
    intervals.narrow(variable.formula, Range::exactly(variable.range.low));
  return intervals.forwards() && llvm::all_of(goals, [&](const Goal &goal) {
           return intervals[goal.formula].meet(goal.range) == intervals[goal.formula];
         });
}

} // namespace

Range rangeIn(const Formulas &formulas, const Box &box, Formula formula) {
  const Intervals intervals(formulas, box, formula);
  return intervals.isEmpty() ? Range() : intervals[intervals.positionOf(formula)];
}

SearchResult search(const Formulas &formulas, const Box &box, llvm::ArrayRef<Formula> searched,
                    llvm::ArrayRef<Goal> goals, std::size_t &steps) {
  Intervals intervals(formulas, box,
                      llvm::to_vector(llvm::map_range(goals, std::mem_fn(&Goal::formula))));
  Demands wanted;
  for (const Goal &goal : goals)
    wanted.push_back({intervals.positionOf(goal.formula), goal.range});
  std::vector<Demands> pending(1);
  const auto used = llvm::to_vector(
      llvm::make_filter_range(searched, [&](Formula variable) { return intervals.has(variable); }));
  for (const Formula variable : used) {
    const Formula position = intervals.positionOf(variable);
    pending.front().push_back({position, intervals[position]});
  }

  SearchResult result{SearchResult::Kind::Impossible};
  for (; !pending.empty() && steps > 0; --steps) {
    Demands lower = std::move(pending.back());
    pending.pop_back();
    if (intervals.isEmpty() || !shrink(intervals, lower, wanted))
      continue;
    if (holdAtLowest(intervals, lower, wanted)) {
      result = {SearchResult::Kind::Found, box};
      for (const Formula variable : searched)
        result.point[variable] = Range::exactly(box.lookup(variable).low);
      for (const auto [variable, found] : llvm::zip_equal(used, lower))
        result.point[variable] = Range::exactly(found.range.low);
      return result;
    }
    auto *halved = llvm::find_if(lower, [](const Goal &each) { return !each.range.isSingle(); });
    if (halved == lower.end()) {
      result.kind = SearchResult::Kind::Undecided;
      continue;
    }
    const Range whole = halved->range;
    const std::int64_t middle = std::midpoint(whole.low, whole.high);
    halved->range = {middle + 1, whole.high};
    pending.push_back(lower);
    halved->range = {whole.low, middle};
    pending.push_back(std::move(lower));
  }
  return pending.empty() ? result : SearchResult();
}

} // namespace cutidy::analysis
