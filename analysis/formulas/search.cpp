#include "analysis/formulas/search.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace cutidy::analysis {
namespace {

/// The parts of some formulas, numbered afresh, with a range for each.
class Intervals {
public:
  Intervals(const Formulas &formulas, const Box &box, llvm::ArrayRef<Formula> roots)
      : parts_(formulas.partsOf(roots)) {
    for (const Formula part : parts_) {
      FormulaNode node = formulas[part];
      if (node.op != Operator::Leaf) {
        for (Formula *operand : {&node.a, &node.b, &node.c})
          *operand = positionOf(*operand);
      } else if (const auto given = box.find(part); given != box.end()) {
        node.range = given->second;
      }
      nodes_.push_back(node);
      ranges_.push_back(node.range);
    }
  }

  [[nodiscard]] bool has(Formula formula) const {
    return std::ranges::binary_search(parts_, formula);
  }
  Range &operator[](Formula formula) { return ranges_[positionOf(formula)]; }

  /// Forgets all that was worked out or narrowed.
  void reset() { llvm::transform(nodes_, ranges_.begin(), std::mem_fn(&FormulaNode::range)); }

  /// Narrows each part to what its operands allow. False if that leaves one empty.
  bool forwards() {
    for (const auto [node, range] : llvm::zip(nodes_, ranges_)) {
      range = range.meet(resultOf(node));
      if (range.isEmpty())
        return false;
    }
    return true;
  }

  /// Narrows the operands of each part to what its range allows. False likewise.
  bool backwards() {
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      const FormulaNode &node = nodes_[index];
      const Range result = ranges_[index];
      Range &a = ranges_[node.a];
      if (result.isEmpty())
        return false;
      if (node.op == Operator::Choose)
        narrowChoice(node, result);
      else if (node.op == Operator::Fit && a.meet(node.range) == a)
        a = a.meet(result);
      else if (node.op != Operator::Leaf && !a.isEmpty() && !ranges_[node.b].isEmpty())
        narrowOperands(node.op, result, a, ranges_[node.b]);
    }
    return true;
  }

private:
  [[nodiscard]] Formula positionOf(Formula formula) const {
    return llvm::lower_bound(parts_, formula) - parts_.begin();
  }

  [[nodiscard]] Range resultOf(const FormulaNode &node) const {
    const Range a = ranges_[node.a];
    switch (node.op) {
    case Operator::Leaf:
      return {};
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

  void narrowChoice(const FormulaNode &node, Range result) {
    Range &condition = ranges_[node.a];
    if (ranges_[node.b].meet(result).isEmpty())
      condition = condition.meet({0, 0});
    if (ranges_[node.c].meet(result).isEmpty())
      condition = condition.meet({1, 1});
    if (condition.isSingle()) {
      Range &chosen = ranges_[condition.low != 0 ? node.b : node.c];
      chosen = chosen.meet(result);
    }
  }

  std::vector<Formula> parts_;
  std::vector<FormulaNode> nodes_;
  std::vector<Range> ranges_;
};

/// The ranges of the searched variables.
using Corner = llvm::SmallVector<Goal, 8>;

/// Shrinks `ranges` to where the goals may hold. False if they hold nowhere in it.
bool shrink(Intervals &intervals, Corner &ranges, llvm::ArrayRef<Goal> goals) {
  constexpr int rounds = 2;
  intervals.reset();
  for (const Goal &each : llvm::concat<const Goal>(ranges, goals))
    intervals[each.formula] = intervals[each.formula].meet(each.range);
  for (int round = 0; round < rounds; ++round)
    if (!intervals.forwards() || !intervals.backwards())
      return false;
  for (Goal &variable : ranges)
    variable.range = intervals[variable.formula];
  return intervals.forwards();
}

bool holdAtLowest(Intervals &intervals, const Corner &ranges, llvm::ArrayRef<Goal> goals) {
  intervals.reset();
  for (const Goal &variable : ranges)
    intervals[variable.formula] = Range::exactly(variable.range.low);
  return intervals.forwards() && llvm::all_of(goals, [&](const Goal &goal) {
           return intervals[goal.formula].meet(goal.range) == intervals[goal.formula];
         });
}

} // namespace

Range rangeIn(const Formulas &formulas, const Box &box, Formula formula) {
  Intervals intervals(formulas, box, formula);
  return intervals.forwards() ? intervals[formula] : Range();
}

SearchResult search(const Formulas &formulas, const Box &box, llvm::ArrayRef<Formula> searched,
                    llvm::ArrayRef<Goal> goals, std::size_t &steps) {
  Intervals intervals(formulas, box,
                      llvm::to_vector(llvm::map_range(goals, std::mem_fn(&Goal::formula))));
  std::vector<Corner> pending(1);
  for (const Formula variable : searched)
    if (intervals.has(variable))
      pending.front().push_back({variable, intervals[variable]});

  SearchResult result{SearchResult::Kind::Impossible};
  for (; !pending.empty() && steps > 0; --steps) {
    Corner lower = std::move(pending.back());
    pending.pop_back();
    if (!shrink(intervals, lower, goals))
      continue;
    if (holdAtLowest(intervals, lower, goals)) {
      result = {SearchResult::Kind::Found, box};
      for (const Formula variable : searched)
        result.point[variable] = Range::exactly(box.lookup(variable).low);
      for (const Goal &variable : lower)
        result.point[variable.formula] = Range::exactly(variable.range.low);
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
