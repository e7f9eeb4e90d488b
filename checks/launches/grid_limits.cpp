#include "checks/launches/grid_limits.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include <numeric>

namespace cutidy::checks {
namespace {

using analysis::Formula;
using Sides = std::array<std::int64_t, 2>;

/// The kernel's comparisons of an argument with its position along the axis, and along no other.
llvm::SmallVector<Formula> limitsAlong(const Footprint &kernel, std::size_t axis) {
  llvm::SmallVector<Formula> limits;
  for (const Formula comparison : llvm::make_first_range(kernel.branches)) {
    if (kernel.formulas[comparison].op != analysis::Operator::Less)
      continue;
    const std::vector<Formula> parts = kernel.formulas.partsOf(comparison);
    const auto has = [&](Formula part) { return std::ranges::binary_search(parts, part); };
    if (has(kernel.blockIdx.at(axis)) && llvm::count_if(kernel.blockIdx, has) == 1 &&
        llvm::any_of(llvm::map_range(kernel.givens, std::mem_fn(&Footprint::Given::variable)), has))
      limits.push_back(comparison);
  }
  llvm::sort(limits);
  return limits;
}

/// The first block along the axis whose first thread has another outcome than that of block 0.
std::optional<std::int64_t> turningBlock(const SizedLaunch &launch, std::size_t axis,
                                         Formula limit) {
  const Footprint &kernel = launch.footprint();
  analysis::Box box = launch.box();
  for (const Formula index : kernel.threadIdx)
    box[index] = Range::exactly(0);
  const auto outcomeIn = [&](std::int64_t block) {
    box[kernel.blockIdx.at(axis)] = Range::exactly(block);
    return rangeIn(kernel.formulas, box, limit);
  };
  constexpr std::int64_t beyondAnySample = 1 << 14;
  std::int64_t low = 0;
  std::int64_t high = beyondAnySample;
  const Range first = outcomeIn(low);
  if (!isExact(first) || !isExact(outcomeIn(high)) || outcomeIn(high) == first)
    return std::nullopt;
  while (low + 1 < high) {
    const std::int64_t middle = std::midpoint(low, high);
    (outcomeIn(middle) == first ? low : high) = middle;
  }
  return high;
}

/// `size`, or another odd number if the path allows only smaller ones, as in `if (width < 960)`.
std::int64_t within(const analysis::State &state, analysis::Symbol input, std::int64_t size) {
  const Range allowed = state.facts.range(Polynomial::of(input));
  const std::int64_t least = std::max<std::int64_t>(allowed.low, 1);
  return size <= allowed.high || allowed.high <= least
             ? size
             : (least + size % (allowed.high - least)) | 1;
}

class LimitFinder {
public:
  LimitFinder(const analysis::State &state, const Binding &binding)
      : symbols_(state.world().symbols()), binding_(binding),
        limits_{limitsAlong(*binding.footprint, 0), limitsAlong(*binding.footprint, 1)} {
    if (limits_[0].empty() || limits_[1].empty())
      return;
    const Samples samples(state, binding);
    inputs_ = samples.inputsOf({binding.grid[0], binding.grid[1]});
    const std::optional<Valuation> typical = samples.all(1000);
    if (inputs_.size() != 2 || !typical)
      return;
    // A wide image and a tall one, whose sides are multiples of no block.
    for (const auto &[first, second] : {std::pair(2001, 1001), {1501, 4001}}) {
      Valuation wanted = *typical;
      wanted[*inputs_.begin()] = within(state, *inputs_.begin(), first);
      wanted[*inputs_.rbegin()] = within(state, *inputs_.rbegin(), second);
      if (samples.near(wanted) == wanted)
        shapes_.push_back(std::move(wanted));
    }
  }

  [[nodiscard]] std::optional<ShortSide> run() const {
    if (shapes_.size() != 2)
      return std::nullopt;
    if (std::optional<ShortSide> crossed =
            tryGrid([](Sides real) { return Sides{real[1], real[0]}; })) {
      crossed->isCrossed = true;
      crossed->example.isUpToCaller &= isSameForSquare();
      return crossed;
    }
    for (const std::size_t axis : {0, 1}) {
      const auto roundings = roundingsIn(symbols_, binding_.grid.at(axis));
      if (roundings.size() != 1 || roundings.front().isUp ||
          !roundsOtherSideUp(symbols_, binding_, axis))
        continue;
      if (auto found = tryGrid([&](Sides real) {
            ++real.at(axis);
            return real;
          }))
        return found;
    }
    return std::nullopt;
  }

private:
  /// A test along the axis that turns in the last blocks of the `mended` grid, for every shape. One
  /// that asks whether a block is at the edge may turn up to `slack` blocks early.
  [[nodiscard]] Formula limitAt(std::size_t axis, llvm::ArrayRef<SizedLaunch> launches,
                                llvm::ArrayRef<Sides> mended, std::int64_t slack) const {
    const auto *found = llvm::find_if(limits_.at(axis), [&](Formula limit) {
      return llvm::all_of(llvm::zip(launches, mended), [&](const auto &shape) {
        const auto &[launch, sides] = shape;
        const std::optional<std::int64_t> turn = turningBlock(launch, axis, limit);
        return turn && *turn <= sides.at(axis) && *turn >= sides.at(axis) - slack;
      });
    });
    return found != limits_.at(axis).end() ? *found : analysis::never;
  }

  [[nodiscard]] std::optional<ShortSide> tryGrid(llvm::function_ref<Sides(Sides)> mend) const {
    constexpr std::int64_t slack = 2;
    std::vector<SizedLaunch> launches;
    llvm::SmallVector<Sides, 2> mended;
    for (const Valuation &shape : shapes_) {
      const SizedLaunch &launch = launches.emplace_back(binding_, symbols_, shape);
      if (!launch.starts())
        return std::nullopt;
      mended.push_back(mend({launch.blocks(0), launch.blocks(1)}));
    }
    // If the real grid fits one pair of the kernel's tests, another pair is for something else.
    const auto real = llvm::map_to_vector(launches, [](const SizedLaunch &launch) {
      return Sides{launch.blocks(0), launch.blocks(1)};
    });
    if (limitAt(0, launches, real, 0) != analysis::never &&
        limitAt(1, launches, real, 0) != analysis::never)
      return std::nullopt;
    for (const auto [shape, launch, needed] : llvm::zip(shapes_, launches, mended)) {
      const std::size_t axis = launch.blocks(0) < needed[0] ? 0 : 1;
      const std::int64_t lack = needed.at(axis) - launch.blocks(axis);
      // The test must turn beyond the real grid, so the slack is less than what that lacks.
      const Formula limit =
          lack > 0 ? limitAt(axis, launches, mended, std::min(slack, lack - 1)) : analysis::never;
      if (limit != analysis::never && limitAt(1 - axis, launches, mended, slack) != analysis::never)
        return ShortSide{
            .example = {.inputs = shape, .deciding = inputs_, .isUpToCaller = isUpToCaller()},
            .axis = axis,
            .blocks = {launch.blocks(0), launch.blocks(1)},
            .needed = needed,
            .limit = limit};
    }
    return std::nullopt;
  }

  /// Whether a square image gets a square grid, so that swapping its sides does no harm.
  [[nodiscard]] bool isSameForSquare() const {
    Valuation square = shapes_.front();
    square[*inputs_.rbegin()] = square[*inputs_.begin()];
    const SizedLaunch launch(binding_, symbols_, square);
    return launch.blocks(0) == launch.blocks(1);
  }

  [[nodiscard]] bool isUpToCaller() const {
    return llvm::any_of(inputs_, [&](analysis::Symbol input) {
      return symbols_.evidenceOf(Polynomial::of(input)).isUpToCaller();
    });
  }

  const analysis::Symbols &symbols_;
  const Binding &binding_;
  std::array<llvm::SmallVector<Formula>, 2> limits_;
  analysis::Inputs inputs_; ///< The two numbers from which the grid's x and y are worked out.
  llvm::SmallVector<Valuation, 2> shapes_;
};

} // namespace

std::optional<ShortSide> findShortSide(const analysis::State &state, const Binding &binding) {
  if (binding.footprint->readsGridSize || binding.grid[0].isConstant() ||
      binding.grid[1].isConstant())
    return std::nullopt;
  return LimitFinder(state, binding).run();
}

} // namespace cutidy::checks
