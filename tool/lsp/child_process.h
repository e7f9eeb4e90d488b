#pragma once

#include "tool/base/workers.h"
#include "tool/lsp/channel.h"

#include <llvm/Support/Error.h>

#include <sys/types.h>

#include <memory>
#include <string>

namespace cutidy::tool::lsp {

/// A fork of this process, and a channel to it. The fork ends when this object or process does.
class ChildProcess {
public:
  /// Returns in both processes. In the fork, the channel leads to the parent.
  static llvm::Expected<std::unique_ptr<ChildProcess>> fork(const WorkerLimits &limits);

  ChildProcess(pid_t process, int socket, const WorkerLimits &limits)
      : process_(process), channel_(socket), limits_(limits) {}
  ~ChildProcess();
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;

  [[nodiscard]] bool isThisProcess() const { return process_ == 0; }
  Channel &channel() { return channel_; }

  /// Once the channel has closed: how the fork ended, as in "crashed (Aborted)".
  std::string causeOfEnd();

private:
  pid_t process_; ///< -1 once it has been waited for.
  Channel channel_;
  WorkerLimits limits_;
};

} // namespace cutidy::tool::lsp
