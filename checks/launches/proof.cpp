#include "checks/launches/proof.h"

#include "analysis/values/solver.h"
#include "checks/launches/sized_launch.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetOperations.h>

namespace cutidy::checks {
namespace {

using analysis::Constraint;
using analysis::Definition;
using analysis::Formula;
using analysis::Operator;
using analysis::Polynomial;

/// A kernel's formulas as polynomials over the host's symbols, which the solver understands.
class Translation {
public:
  Translation(const analysis::State &state, const Binding &binding)
      : state_(state), symbols_(state.world().symbols()), formulas_(binding.footprint->formulas) {
    const Footprint &kernel = *binding.footprint;
    for (std::size_t axis = 0; axis < analysis::axes; ++axis) {
      addAxis(kernel.blockIdx.at(axis), kernel.gridDim.at(axis), binding.grid.at(axis));
      addAxis(kernel.threadIdx.at(axis), kernel.blockDim.at(axis), binding.block.at(axis));
    }
    for (const auto [given, value] : llvm::zip(kernel.givens, binding.givens))
      if (value.isKnown())
        known_[given.variable] = value;
  }

  /// Whether the solver rules out that a thread makes the access with `excess` above zero.
  bool rulesOut(const Footprint::Access &access, const Polynomial &excess) {
    std::vector<Constraint> constraints = {{excess, Range::atLeast(1)}};
    // Leaving out a test that cannot be translated only makes the proof harder.
    for (const analysis::Test &test : formulas_.impliedTests(access.guard))
      constraints.push_back({of(test.comparison), Range::exactly(test.outcome ? 1 : 0)});
    constraints.push_back({of(access.guard), Range::exactly(1)});
    std::erase_if(constraints, [](const Constraint &each) { return !each.value.isKnown(); });
    addRelated(constraints);
    return excess.isKnown() &&
           solve(symbols_, constraints, {}).kind == analysis::Solution::Kind::Impossible;
  }

  Polynomial of(Formula formula) {
    for (const Formula part : formulas_.partsOf(formula))
      if (!known_.contains(part))
        known_[part] = translate(part);
    return known_.lookup(formula);
  }

private:
  Polynomial fresh(Formula formula) {
    // The offset keeps these apart from the symbols that the launch itself made in this step.
    constexpr std::int64_t apart = std::int64_t{1} << 40;
    return symbols_.fresh(Definition::Thread, state_.world().now(), apart + formula,
                          formulas_[formula].range);
  }

  void addAxis(Formula index, Formula size, const Polynomial &given) {
    known_[size] = given.isKnown() ? given : fresh(size);
    known_[index] = given == 1 ? 0 : fresh(index);
    limits_.push_back({known_[size] - known_[index], Range::atLeast(1)});
  }

  /// Adds what the launch and the path know about the inputs of the constraints.
  void addRelated(std::vector<Constraint> &constraints) const {
    const auto inputsSoFar = [&] {
      return inputsIn(
          symbols_, llvm::to_vector(llvm::map_range(constraints, std::mem_fn(&Constraint::value))));
    };
    for (const std::vector<Constraint> &source : {limits_, state_.facts.constraints()}) {
      const analysis::Inputs inputs = inputsSoFar();
      for (const Constraint &each : source)
        if (llvm::set_intersects(inputsIn(symbols_, each.value), inputs))
          constraints.push_back(each);
    }
    const analysis::Inputs inputs = inputsSoFar();
    constexpr std::size_t mostProvisos = 256;
    std::size_t count = 0;
    for (const analysis::Proviso *proviso = state_.provisos;
         proviso != nullptr && count++ < mostProvisos; proviso = proviso->earlier)
      if (proviso->constraint.range.low >= 0 &&
          llvm::set_is_subset(inputsIn(symbols_, proviso->constraint.value), inputs) &&
          !llvm::is_contained(constraints, proviso->constraint))
        constraints.push_back(proviso->constraint);
  }

  Polynomial isPositive(const Polynomial &value) {
    const Range range = state_.facts.range(value);
    if (range.low > 0 || range.high <= 0)
      return range.low > 0 ? 1 : 0;
    return symbols_.derived(Definition::Positive, value, 0, {0, 1});
  }

  /// An operand of a comparison. There it matters that a negative unsigned number is a huge one.
  Polynomial compared(Formula operand) {
    const analysis::FormulaNode &node = formulas_[operand];
    Polynomial value = known_.lookup(operand);
    if (node.op != Operator::Fit || node.range.low != 0)
      return value;
    return value + isPositive(0 - value) * std::min(node.range.high, Range::highest / 4);
  }

  Polynomial translate(Formula formula) {
    const analysis::FormulaNode &node = formulas_[formula];
    const Polynomial a = known_.lookup(node.a);
    const Polynomial b = known_.lookup(node.b);
    switch (node.op) {
    case Operator::Leaf:
      return isExact(node.range) ? node.range.low : fresh(formula);
    case Operator::Fit:
      return node.range.high >= std::numeric_limits<std::int32_t>::max() ? a : fresh(formula);
    case Operator::Add:
      return a + b;
    case Operator::Subtract:
      return a - b;
    case Operator::Multiply:
      return a * b;
    case Operator::Less:
      return isPositive(compared(node.b) - compared(node.a));
    case Operator::Equal:
      return symbols_.derived(Definition::Zero, compared(node.b) - compared(node.a), 0, {0, 1});
    case Operator::Choose:
      return a * b + (1 - a) * known_.lookup(node.c);
    default:
      return symbols_.derived(definitionOf(node.op), a, b);
    }
  }

  const analysis::State &state_;
  analysis::Symbols &symbols_;
  const analysis::Formulas &formulas_;
  llvm::DenseMap<Formula, Polynomial> known_;
  std::vector<Constraint> limits_;
};

} // namespace

BoundsProof proveBounds(const analysis::State &state, const Binding &binding) {
  using Kind = BoundsProof::Kind;
  const Footprint *kernel = binding.footprint;
  if (kernel == nullptr || !kernel->isWhole || kernel->hasStrayAccess ||
      !llvm::all_of(kernel->buffers, std::mem_fn(&Footprint::Buffer::isFollowed)))
    return {Kind::UnknownKernel};
  for (const Footprint::Access &access : kernel->accesses)
    if (const Binding::Buffer &buffer = binding.buffers[access.buffer];
        !(buffer.extent - buffer.offset).isKnown())
      return {Kind::UnknownExtent, access.trail.front()->span};

  SizedLaunch sized(binding, state.world().symbols(), {});
  Translation translation(state, binding);
  for (const Footprint::Access &access : kernel->accesses) {
    const std::optional<Range> room = sized.roomFor(access);
    if (room && !sized.mayReach(access, Range::atLeast(room->high + 1)) &&
        !sized.mayReach(access, Range::atMost(room->low - 1)))
      continue;
    const Binding::Buffer &buffer = binding.buffers[access.buffer];
    const Polynomial start = buffer.offset + translation.of(access.offset);
    constexpr std::int64_t largeEnoughToWrap = std::numeric_limits<std::int32_t>::max() / 2;
    if ((room && room->high > largeEnoughToWrap) ||
        !translation.rulesOut(access, start + access.size - buffer.extent) ||
        !translation.rulesOut(access, 0 - start))
      return {Kind::NotShown, access.trail.front()->span};
  }
  return {};
}

} // namespace cutidy::checks
