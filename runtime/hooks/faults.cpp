// A SIGSEGV handler that explains faults on CUDA memory, then does what the program's own
// disposition asks. `sigaction` and `signal` are interposed to keep it installed.

#include "runtime/hooks/next.h"
#include "runtime/hooks/runtime.h"

#include <csignal>
#include <ucontext.h>

namespace cutidy::runtime {
namespace {

using Action = struct sigaction;

constinit Next<int(int, const Action *, Action *)> nextSigaction("sigaction");
constinit Next<sighandler_t(int, sighandler_t)> nextSignal("signal");

/// The SIGSEGV action that the program believes is installed.
Action programAction;
std::atomic<bool> installed = false;

void explain(const siginfo_t &info, const ucontext_t &context) {
  Runtime *runtime = instance;
  const bool sentByKernel = info.si_code > 0;
  if (!sentByKernel || thisThread.inside || !runtime->attached)
    return;
  constexpr greg_t writeBit = 2; // In the error code of a page fault.
  const bool writes = (context.uc_mcontext.gregs[REG_ERR] & writeBit) != 0;
  withCheckerUnlessStuck(*runtime, [&](Checker &checker) {
    checker.lifetimes.explainHostFault(addressOf(info.si_addr), writes, thisThread.call);
  });
}

void onFault(int number, siginfo_t *info, void *context) {
  explain(*info, *static_cast<const ucontext_t *>(context));
  const Action action = programAction;
  if ((action.sa_flags & SA_RESETHAND) != 0)
    programAction = {};
  if (action.sa_handler == SIG_DFL) {
    // Restore the default action and return. The instruction then faults again, so that a core dump
    // shows it rather than this handler.
    nextSigaction(number, &action, nullptr);
    if (info->si_code <= 0)
      (void)raise(number);
    return;
  }
  // Reset the thread's call state first, since the handler may `longjmp` out of a CUDA call.
  const ThreadState interrupted = std::exchange(thisThread, {.inside = thisThread.inside});
  if ((action.sa_flags & SA_SIGINFO) != 0)
    action.sa_sigaction(number, info, context);
  else
    action.sa_handler(number);
  thisThread = interrupted;
}

/// Installs our handler in place of `wanted`, with the same mask and flags, so that the program's
/// handler runs as it expects to.
int install(const Action &wanted) {
  programAction = wanted;
  Action ours = wanted;
  if (wanted.sa_handler != SIG_IGN) {
    ours.sa_sigaction = onFault;
    ours.sa_flags |= SA_SIGINFO;
  }
  return nextSigaction(SIGSEGV, &ours, nullptr);
}

} // namespace

void startFaultHandler() {
  Action current{};
  nextSigaction(SIGSEGV, nullptr, &current);
  installed = install(current) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

CUTIDY_EXPORT int cutidySigaction(int number, const Action *wanted, Action *old) noexcept
    __asm__("sigaction");

int cutidySigaction(int number, const Action *wanted, Action *old) noexcept {
  if (number != SIGSEGV || !installed)
    return nextSigaction(number, wanted, old);
  const Action before = programAction;
  const int result = wanted != nullptr ? install(*wanted) : 0;
  if (old != nullptr)
    *old = before;
  return result;
}

CUTIDY_EXPORT sighandler_t signal(int number, sighandler_t handler) noexcept {
  if (number != SIGSEGV || !installed)
    return nextSignal(number, handler);
  Action action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  const sighandler_t before = programAction.sa_handler;
  return install(action) == 0 ? before : SIG_ERR;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace cutidy::runtime
