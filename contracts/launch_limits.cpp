#include "contracts/launch_limits.h"

#include <string_view>

namespace cutidy::contracts {
namespace {

std::optional<std::string> brokenAxis(const char *what, const Dimensions &sizes,
                                      const Dimensions &limits) {
  constexpr std::string_view axes = "xyz";
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (sizes.at(axis) != 0 && sizes.at(axis) <= limits.at(axis))
      continue;
    std::string text = std::string(what) + '.' + axes[axis];
    text += " is " + std::to_string(sizes.at(axis));
    if (sizes.at(axis) != 0)
      text += ", and the limit is " + std::to_string(limits.at(axis));
    return text;
  }
  return std::nullopt;
}

} // namespace

std::optional<std::string> brokenLaunchLimit(const Dimensions &grid, const Dimensions &block) {
  if (auto broken = brokenAxis("block", block, largestBlock))
    return broken;
  if (const std::uint64_t threads = block[0] * block[1] * block[2]; threads > mostThreadsInBlock)
    return "a block has " + std::to_string(threads) + " threads, and the limit is " +
           std::to_string(mostThreadsInBlock);
  return brokenAxis("grid", grid, largestGrid);
}

} // namespace cutidy::contracts
