#include "checks/launches/sized_launch.h"

#include "contracts/launch_limits.h"

#include <llvm/ADT/STLExtras.h>

#include <numeric>

namespace cutidy::checks {

using analysis::axes;
using analysis::Box;
using analysis::Formula;
using analysis::Goal;
using analysis::SearchResult;

namespace {

constexpr std::size_t stepsPerSearch = 400;
constexpr Range holds = {1, 1};
constexpr Range fails = {0, 0};

} // namespace

SizedLaunch::SizedLaunch(const Binding &binding, const analysis::Symbols &symbols, Valuation inputs)
    : binding_(binding), symbols_(symbols), inputs_(std::move(inputs)) {
  const Footprint &kernel = footprint();
  contracts::Dimensions grid{};
  contracts::Dimensions block{};
  const auto addAxis = [&](Formula index, Formula size, const analysis::Polynomial &given) {
    const std::int64_t length = std::max<std::int64_t>(valueOf(given).value_or(0), 0);
    box_[size] = length > 0 ? Range::exactly(length) : kernel.formulas[size].range;
    box_[index] = {0, box_[size].high - 1};
    return length;
  };
  for (std::size_t axis = 0; axis < axes; ++axis) {
    grid.at(axis) =
        addAxis(kernel.blockIdx.at(axis), kernel.gridDim.at(axis), binding.grid.at(axis));
    block.at(axis) =
        addAxis(kernel.threadIdx.at(axis), kernel.blockDim.at(axis), binding.block.at(axis));
  }
  starts_ = !contracts::brokenLaunchLimit(grid, block);
  for (const auto [given, value] : llvm::zip(kernel.givens, binding.givens))
    if (const std::optional<std::int64_t> number = valueOf(value))
      box_[given.variable] = wrap(Range::exactly(*number), kernel.formulas[given.variable].range);
}

std::int64_t SizedLaunch::blocks(std::size_t axis) const {
  return box_.lookup(footprint().gridDim.at(axis)).low;
}

std::int64_t SizedLaunch::threads(std::size_t axis) const {
  return box_.lookup(footprint().blockDim.at(axis)).low;
}

std::optional<std::int64_t> SizedLaunch::valueOf(const analysis::Polynomial &number) const {
  return evaluate(symbols_, number, inputs_);
}

std::optional<Range> SizedLaunch::roomFor(const Footprint::Access &access) const {
  const Binding::Buffer &buffer = binding_.buffers[access.buffer];
  const std::optional<std::int64_t> offset = valueOf(buffer.offset);
  const std::optional<std::int64_t> extent = valueOf(buffer.extent);
  if (!offset || !extent || *extent <= 0)
    return std::nullopt;
  return Range{0, *extent - access.size} - Range::exactly(*offset);
}

/// An iteration from which no thread goes on. Without this bound, `i += stride` would seem to wrap
/// around and come back into range.
std::int64_t SizedLaunch::lastIteration(const Box &box, const Footprint::Loop &loop) {
  const analysis::Formulas &formulas = footprint().formulas;
  const std::int64_t most = formulas[loop.counter].range.high;
  if (const auto known = lastIterations_.find(loop.counter); known != lastIterations_.end())
    return known->second;
  Box trial = box;
  const auto isRuledOut = [&](Range iterations, Range outcome) {
    trial[loop.counter] = iterations;
    std::size_t step = 1;
    return analysis::search(formulas, trial, {}, {{loop.entered, holds}, {loop.continues, outcome}},
                            step)
               .kind == SearchResult::Kind::Impossible;
  };
  // Doubling alone would jump over the end of `for (i = 0; i != n; ++i)`. So first find how far
  // every thread is sure to go.
  const auto firstWhere = [&](std::int64_t low, auto isPast) {
    std::int64_t high = low;
    for (std::int64_t stride = 1; high < most && !isPast(high); stride *= 2) {
      low = high + 1;
      high = std::min(high + stride, most);
    }
    while (low < high && high < most)
      if (const std::int64_t middle = std::midpoint(low, high); isPast(middle))
        high = middle;
      else
        low = middle + 1;
    return high;
  };
  const std::int64_t sure =
      firstWhere(0, [&](std::int64_t end) { return !isRuledOut({0, end}, fails); });
  return lastIterations_[loop.counter] = firstWhere(
             sure, [&](std::int64_t last) { return isRuledOut(Range::exactly(last), holds); });
}

Box SizedLaunch::boxFor(const Footprint::Access &access) {
  Box box = box_;
  for (const std::uint32_t index : access.loops) {
    const Footprint::Loop &loop = footprint().loops[index];
    box[loop.counter] = {0, lastIteration(box, loop)};
  }
  return box;
}

SearchResult SizedLaunch::search(const Box &box, const Footprint::Access &access,
                                 llvm::ArrayRef<Goal> goals) {
  const Footprint &kernel = footprint();
  llvm::SmallVector<Formula> searched(llvm::reverse(kernel.blockIdx));
  llvm::append_range(searched, llvm::reverse(kernel.threadIdx));
  for (const std::uint32_t loop : access.loops)
    searched.push_back(kernel.loops[loop].counter);
  llvm::SmallVector<Goal> all(goals);
  all.push_back({access.guard, holds});
  const std::size_t allowed = std::clamp<std::size_t>(steps_, 1, stepsPerSearch);
  std::size_t left = allowed;
  SearchResult result = analysis::search(kernel.formulas, box, searched, all, left);
  steps_ -= std::min(steps_, allowed - left);
  return result;
}

/// The guard of an access says nothing of the iterations before its own, which may have ended the
/// loop.
bool SizedLaunch::getsToItsIteration(const Box &point, const Footprint::Access &access) const {
  return llvm::all_of(access.loops, [&](std::uint32_t index) {
    const Footprint::Loop &loop = footprint().loops[index];
    Box earlier = point;
    earlier[loop.counter] = {0, point.lookup(loop.counter).low - 1};
    std::size_t steps = stepsPerSearch;
    return earlier[loop.counter].isEmpty() ||
           analysis::search(footprint().formulas, earlier, loop.counter, {{loop.continues, fails}},
                            steps)
                   .kind == SearchResult::Kind::Impossible;
  });
}

std::optional<Touch> SizedLaunch::find(const Footprint::Access &access, llvm::ArrayRef<Goal> goals,
                                       llvm::ArrayRef<Goal> indices) {
  const Footprint &kernel = footprint();
  Box box = boxFor(access);
  for (const Goal &index : indices)
    box[index.formula] = index.range;

  // An access that depends on data is sure for no thread. The first thread shows that at no cost.
  Box first = box;
  for (Range &range : llvm::make_second_range(first))
    if (range.low >= 0)
      range.high = range.low;
  if (!isExact(rangeIn(kernel.formulas, first, access.offset)) &&
      rangeIn(kernel.formulas, first, access.guard) != fails)
    return std::nullopt;

  SearchResult result = search(box, access, goals);
  const auto isSettled = [&] {
    return access.loops.empty() || result.kind == SearchResult::Kind::Impossible ||
           (result.kind == SearchResult::Kind::Found && getsToItsIteration(result.point, access));
  };
  // Where the end of a loop is not known, its first iterations can still be looked at.
  for (std::int64_t last = 1; !isSettled(); --last) {
    if (last < 0)
      return std::nullopt;
    for (const std::uint32_t loop : access.loops)
      box[kernel.loops[loop].counter] = {0, last};
    result = search(box, access, goals);
  }
  if (result.kind != SearchResult::Kind::Found)
    return std::nullopt;
  const Range offset = rangeIn(kernel.formulas, result.point, access.offset);
  Touch touch{.offset = offset.low, .point = std::move(result.point)};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    touch.thread.at(axis) = touch.point.lookup(kernel.threadIdx.at(axis)).low;
    touch.block.at(axis) = touch.point.lookup(kernel.blockIdx.at(axis)).low;
  }
  return isExact(offset) ? std::optional(std::move(touch)) : std::nullopt;
}

std::optional<std::int64_t> SizedLaunch::offsetAt(const Footprint::Access &access, std::int64_t x,
                                                  std::int64_t y, std::int64_t z) {
  llvm::SmallVector<Goal> indices;
  for (const auto [axis, index] : llvm::enumerate(std::array<std::int64_t, axes>{x, y, z})) {
    indices.push_back({footprint().blockIdx.at(axis), Range::exactly(index / threads(axis))});
    indices.push_back({footprint().threadIdx.at(axis), Range::exactly(index % threads(axis))});
  }
  const std::optional<Touch> touch = find(access, {}, indices);
  return touch ? std::optional(touch->offset) : std::nullopt;
}

bool SizedLaunch::skips(const Footprint::Access &access, const Goal &index) {
  Box box = boxFor(access);
  box[index.formula] = index.range;
  return search(box, access, {}).kind == SearchResult::Kind::Impossible;
}

bool SizedLaunch::mayReach(const Footprint::Access &access, Range offsets) {
  return search(boxFor(access), access, {{access.offset, offsets}}).kind !=
         SearchResult::Kind::Impossible;
}

bool SizedLaunch::dependsOnData(const Footprint::Access &access) {
  return search(boxFor(access), access, {}).kind == SearchResult::Kind::Undecided;
}

std::vector<Formula> partsOf(const Footprint &footprint, const Footprint::Access &access) {
  llvm::SmallVector<Formula> roots{access.offset, access.guard};
  for (const std::uint32_t loop : access.loops)
    roots.push_back(footprint.loops[loop].continues);
  return footprint.formulas.partsOf(roots);
}

} // namespace cutidy::checks
