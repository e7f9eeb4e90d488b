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
  /// Seconds of CPU time, so that a busy machine does not make tasks time out. Wall-clock time is
  /// limited to ten times this. 0 is no limit.
  unsigned seconds = 300;
  /// Bytes of address space, on top of what the worker inherits. 0 is no limit.
  std::uint64_t bytes = 0;
  /// The command-line options that set `seconds` and `bytes`, to name in messages.
  llvm::StringRef secondsOption;
  llvm::StringRef bytesOption;
};

/// Whether a failure message says that a worker exceeded a limit set by an option. Retrying it
/// would fail again.
bool isPastLimit(llvm::StringRef failure);

/// Call in a newly forked child of `parent`. Applies the limits, and makes it exit when its parent
/// does.
void becomeWorker(int parent, const WorkerLimits &limits);
/// Why a worker gave no result, from its status as `waitpid` has it: "crashed (Aborted)".
std::string causeOfEnd(int status, const WorkerLimits &limits);

/// Runs `work(0)` to `work(count - 1)`, each in a process of its own. `done` is called in this
/// process as each ends, with what it returned or how it died.
void runInWorkers(std::size_t count, WorkerLimits limits,
                  llvm::function_ref<std::string(std::size_t)> work,
                  llvm::function_ref<void(std::size_t, llvm::Expected<std::string>)> done);

} // namespace cutidy::tool
