#pragma once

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
  static llvm::Expected<std::unique_ptr<ChildProcess>> fork();

  ChildProcess(pid_t process, int socket) : process_(process), channel_(socket) {}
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
};

/// Gives this process as much stack and processor time as a worker of the command line has.
void limitAsWorker();

} // namespace cutidy::tool::lsp
