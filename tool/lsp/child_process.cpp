#include "tool/lsp/child_process.h"

#include "support/errors.h"
#include "tool/lint/workers.h"

#include <llvm/Support/Errno.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace cutidy::tool::lsp {
namespace {

void setLimit(int resource, rlim_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

} // namespace

llvm::Expected<std::unique_ptr<ChildProcess>> ChildProcess::fork() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return support::failure("could not start: " + llvm::sys::StrError());
  const pid_t parent = ::getpid();
  const pid_t process = ::fork();
  const int error = errno;
  if (process == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() != parent)
      ::_exit(1);
    ::close(ends[0]);
    return std::make_unique<ChildProcess>(0, ends[1]);
  }
  ::close(ends[1]);
  if (process > 0)
    return std::make_unique<ChildProcess>(process, ends[0]);
  ::close(ends[0]);
  return support::failure("could not start: " + llvm::sys::StrError(error));
}

ChildProcess::~ChildProcess() {
  if (process_ <= 0)
    return;
  ::kill(process_, SIGKILL);
  llvm::sys::RetryAfterSignal(-1, ::waitpid, process_, nullptr, 0);
}

std::string ChildProcess::causeOfEnd() {
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, std::exchange(process_, -1), &status, 0);
  if (WIFEXITED(status))
    return "stopped with status " + std::to_string(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGXCPU)
    return "did not finish in " + std::to_string(WorkerLimits().seconds) + " s";
  if (WTERMSIG(status) == SIGKILL)
    return "was killed, perhaps for lack of memory";
  return std::string("crashed (") + ::strsignal(WTERMSIG(status)) + ")";
}

void limitAsWorker() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGXCPU})
    std::ignore = std::signal(signal, SIG_DFL);
  setLimit(RLIMIT_CORE, 0);
  setLimit(RLIMIT_CPU, WorkerLimits().seconds);
  setLimit(RLIMIT_STACK, rlim_t{120} << 20U);
}

} // namespace cutidy::tool::lsp
