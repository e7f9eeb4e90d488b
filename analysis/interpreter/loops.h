#pragma once

#include "analysis/machine/machine.h"

namespace cutidy::analysis {

/// What the test at the head of a loop showed in one pass.
struct LoopRun {
  const ir::Loop *loop = nullptr;
  Symbol counter = 0; ///< 0 while iterations are run one by one.
  std::size_t iteration = 0;
  std::size_t firstTest = 0;
  bool tested = false;
  bool forked = false;
  std::optional<std::int64_t> gap; ///< The distance from the loop's counter to its limit.
};

/// Interprets a loop. One with few iterations is unrolled. Any other is run once, and then its
/// remaining iterations are covered together by a `LoopSummary`.
void runLoop(Machine &machine, States states, std::size_t head, const ir::Loop &loop);

/// Handles a loop's own condition on one path. Returns true if the path enters the body and the
/// caller is not to treat the condition as an ordinary branch.
bool testLoop(Machine &machine, State &state, const Polynomial &condition, std::size_t position);

} // namespace cutidy::analysis
