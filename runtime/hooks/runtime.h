#pragma once

#include "runtime/process/journal.h"
#include "runtime/rules/checker.h"

#include <cerrno>
#include <chrono>
#include <mutex>
#include <utility>

#define CUTIDY_EXPORT extern "C" [[gnu::visibility("default")]]

/// The state of the injected library, which is never destroyed: exit handlers still call CUDA.
namespace cutidy::runtime {

struct Runtime {
  Journal journal;
  Tally &tally;
  Checker checker;
  std::atomic<bool> attached = false; ///< CUPTI or the host device is delivering CUDA calls.

  explicit Runtime(const Journal &opened)
      : journal(opened), tally(*opened.tally()),
        checker(tally, [this](const Event &event) { journal.append(event); }) {}

  /// Tells the launcher why this process cannot be checked.
  void giveUp(std::string reason) const {
    journal.append({.kind = EventKind::Problem, .message = std::move(reason)});
  }
};

/// Null until the library has started, and outside `cutidy run`.
extern std::atomic<Runtime *> instance;

/// Starts the library if it has not started yet, and returns `instance`. Hooks call this because
/// another library's constructor can call CUDA before ours has run.
Runtime *startRuntime();

struct ThreadState {
  bool inside = false;  ///< In our code, whose allocations and CUDA calls are not the program's.
  int depth = 0;        ///< How many CUDA calls are in progress, nested.
  Call *call = nullptr; ///< The outermost call in progress.
};

// Uses the initial-exec TLS model because the others may call `malloc`, whose hook reads this.
extern constinit thread_local ThreadState thisThread [[gnu::tls_model("initial-exec")]];

/// Sets `thisThread.inside` for a scope, so that the hooks ignore our own allocations and CUDA
/// calls. Restores `errno` at the end.
class Inside {
public:
  Inside() = default;
  Inside(const Inside &) = delete;
  Inside &operator=(const Inside &) = delete;
  ~Inside() {
    thisThread.inside = wasInside_;
    errno = error_;
  }

private:
  bool wasInside_ = std::exchange(thisThread.inside, true);
  int error_ = errno;
};

/// Runs `use(checker)` under its lock.
template <class Use>
auto withChecker(Runtime &runtime, Use use) {
  const Inside inside;
  const std::scoped_lock lock(runtime.checker.mutex);
  return use(runtime.checker);
}

/// Like `withChecker`, but gives up after a second. For `free` and signal handlers, which could
/// deadlock: their thread may hold a lock that the holder of the checker's lock is waiting for.
template <class Use>
void withCheckerUnlessStuck(Runtime &runtime, Use use) {
  const Inside inside;
  if (const std::unique_lock lock(runtime.checker.mutex, std::chrono::seconds(1)); lock)
    use(runtime.checker);
}

void startHeapHooks();
void startFaultHandler();

} // namespace cutidy::runtime
