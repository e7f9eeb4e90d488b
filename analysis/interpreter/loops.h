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
  std::optional<std::int64_t> gap; ///< Between the counter and its limit.
};

/// A short loop runs iteration by iteration. Any other runs once, and then once for all the rest.
void runLoop(Machine &machine, States states, std::size_t head, const ir::Loop &loop);

/// Handles what is particular to a loop's own test. True if the path is to go on with no fork.
bool testLoop(Machine &machine, State &state, const Polynomial &condition, std::size_t position);

} // namespace cutidy::analysis
