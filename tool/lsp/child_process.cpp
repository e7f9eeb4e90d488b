#include "tool/lsp/child_process.h"

#include "support/errors.h"

#include <llvm/Support/Errno.h>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace cutidy::tool::lsp {

llvm::Expected<std::unique_ptr<ChildProcess>> ChildProcess::fork(const WorkerLimits &limits) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return support::failure("could not start: " + llvm::sys::StrError());
  const pid_t parent = ::getpid();
  const pid_t process = ::fork();
  const int error = errno;
  if (process == 0) {
    becomeWorker(parent, limits);
    ::close(ends[0]);
    return std::make_unique<ChildProcess>(0, ends[1], limits);
  }
  ::close(ends[1]);
  if (process > 0)
    return std::make_unique<ChildProcess>(process, ends[0], limits);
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
  return tool::causeOfEnd(status, limits_);
}

} // namespace cutidy::tool::lsp
