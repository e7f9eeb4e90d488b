#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace cutidy::tool {

struct WorkerLimits {
  unsigned jobs = 1;
  /// Of processor time, so that a busy machine fails no task. One that sleeps gets ten times this.
  /// 0 is no limit.
  unsigned seconds = 300;
  /// Of address space, on top of what it inherits. 0 is no limit.
  std::uint64_t bytes = 0;
  /// The options that set those two, for messages.
  llvm::StringRef secondsOption;
  llvm::StringRef bytesOption;
};

/// Whether a worker's failure is for a limit that an option raises, so that it would fail again.
bool isPastLimit(llvm::StringRef failure);

/// For a process that `parent` has just forked: it takes on the limits, and ends with its parent.
void becomeWorker(int parent, const WorkerLimits &limits);
/// Why a worker gave no result, from its status as `waitpid` has it: "crashed (Aborted)".
std::string causeOfEnd(int status, const WorkerLimits &limits);

/// Runs `work(0)` to `work(count - 1)`, each in a process of its own. `done` is called in this
/// process as each ends, with what it returned or how it died.
void runInWorkers(std::size_t count, WorkerLimits limits,
                  llvm::function_ref<std::string(std::size_t)> work,
                  llvm::function_ref<void(std::size_t, llvm::Expected<std::string>)> done);

} // namespace cutidy::tool
