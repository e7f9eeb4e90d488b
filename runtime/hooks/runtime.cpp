#include "runtime/hooks/runtime.h"

#include <cstdlib>
#include <pthread.h>

namespace cutidy::runtime {

std::atomic<Runtime *> instance = nullptr;
constinit thread_local ThreadState thisThread;

namespace {

/// Takes all our locks, so that none is held at the fork by a thread that the child will not have.
void beforeFork() {
  Checker &checker = instance.load()->checker;
  thisThread.inside = true;
  checker.mutex.lock();
  checker.reporter.traces.lock();
  checker.shadow.heap.lock();
}

void afterFork() {
  Checker &checker = instance.load()->checker;
  checker.shadow.heap.unlock();
  checker.reporter.traces.unlock();
  checker.mutex.unlock();
  thisThread.inside = false;
}

void afterForkInChild() {
  Runtime &runtime = *instance;
  runtime.checker.forked = runtime.attached && !runtime.tally.settings.hostDevice;
  runtime.checker.shadow.blocks.forEachLive([](Block &block) { block.escaped = true; });
  afterFork();
}

[[gnu::constructor]] void onLoad() {
  startRuntime();
}

[[gnu::destructor]] void onExit() {
  if (Runtime *runtime = instance; runtime != nullptr && !thisThread.inside)
    withCheckerUnlessStuck(*runtime, [](Checker &checker) { checker.lifetimes.reportLeaks(); });
}

} // namespace

Runtime *startRuntime() {
  static Runtime *const started = []() -> Runtime * {
    const Inside inside;
    const char *folder = std::getenv(sessionVariable);
    if (folder == nullptr)
      return nullptr;
    const Journal journal(folder);
    if (journal.tally() == nullptr)
      return nullptr;
    ++journal.tally()->processesStarted;
    startHeapHooks();
    instance = new Runtime(journal);
    pthread_atfork(beforeFork, afterFork, afterForkInChild);
    startFaultHandler();
    return instance;
  }();
  return started;
}

} // namespace cutidy::runtime
