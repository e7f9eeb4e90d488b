#include "support/git.h"

#include "support/errors.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <vector>

namespace cutidy::support {
namespace {

/// Captures one of a child's output streams in a memfd, which needs no writable folder and, unlike
/// a pipe, never fills up.
class Capture {
public:
  Capture() : descriptor_(::memfd_create("git", MFD_CLOEXEC)) {}
  ~Capture() { ::close(descriptor_); }
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::string text() const {
    llvm::SmallString<0> bytes;
    ::lseek(descriptor_, 0, SEEK_SET);
    llvm::consumeError(llvm::sys::fs::readNativeFileToEOF(descriptor_, bytes));
    return bytes.str().str();
  }

private:
  int descriptor_;
};

} // namespace

llvm::Expected<std::string> git(llvm::StringRef folder, llvm::ArrayRef<llvm::StringRef> arguments) {
  // Turn off `core.fsmonitor`: a repository's config can set it to any command, and linting must
  // not run the project's code.
  std::vector<std::string> words = {
      "git", "-C", folder.str(), "-c", "core.fsmonitor=", "--literal-pathspecs"};
  for (const llvm::StringRef argument : arguments)
    words.push_back(argument.str());
  std::vector<char *> command(words.size() + 1);
  llvm::transform(words, command.begin(), [](std::string &word) { return word.data(); });

  const Capture output;
  const Capture complaint;
  posix_spawn_file_actions_t streams{};
  ::posix_spawn_file_actions_init(&streams);
  ::posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&streams, output.descriptor(), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&streams, complaint.descriptor(), STDERR_FILENO);
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, "git", &streams, nullptr, command.data(), environ);
  ::posix_spawn_file_actions_destroy(&streams);
  if (error != 0)
    return failure("cannot run git: " + llvm::sys::StrError(error));

  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, child, &status, 0);
  if (status == 0)
    return output.text();
  const std::string text = complaint.text();
  return failure(text.empty() ? "git ended with status " + std::to_string(WEXITSTATUS(status))
                              : "git says: " + text.substr(0, text.find('\n')));
}

} // namespace cutidy::support
