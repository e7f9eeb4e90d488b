#pragma once

#include "driver/lint.h"
#include "frontend/project/project.h"
#include "tool/lint/snapshot.h"

#include <chrono>

namespace cutidy::tool {

class SnapshotLint;

/// What `--stats` shows.
struct Statistics {
  using Seconds = std::chrono::duration<double>;

  unsigned seen = 0; ///< Sources and headers in the given paths.
  unsigned parsed = 0;
  unsigned fromCache = 0;
  unsigned withCuda = 0; ///< Files given to the parser that are CUDA or call it.
  unsigned withCudaWhole = 0;
  unsigned writtenCalls = 0;
  unsigned launches = 0; ///< Those that the analysis reached.
  unsigned launchesInBounds = 0;
  std::vector<driver::Unfinished> unfinished;
  driver::Effort effort;
  Seconds choosing{};
  Seconds parsing{};
  Seconds analysing{};

  void count(frontend::Project &project, const Snapshot &snapshot,
             llvm::ArrayRef<driver::Unfinished> cutShort);
  void countLaunches(SnapshotLint &lint);
  /// The text for `--stats`, including the peak memory of this process and its workers so far.
  [[nodiscard]] std::string format() const;
};

} // namespace cutidy::tool
