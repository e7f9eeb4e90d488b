#include "tool/run/launch/child.h"

#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cutidy::tool {
namespace {

namespace fs = llvm::sys::fs;

constexpr int signalStatusBase = 128;

std::vector<std::string> environmentOf(const Child &child) {
  std::vector<std::string> entries;
  for (char *const *entry = environ; *entry != nullptr; ++entry)
    if (!child.environment.contains(llvm::StringRef(*entry).split('=').first.str()))
      entries.emplace_back(*entry);
  for (const auto &[name, value] : child.environment)
    entries.push_back((llvm::Twine(name) + "=" + value).str());
  return entries;
}

std::vector<char *> pointersTo(std::vector<std::string> &words) {
  std::vector<char *> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string &word : words)
    pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

llvm::Expected<pid_t> spawn(const Child &child, const std::string &outputPath,
                            const sigset_t &mask) {
  llvm::Expected<std::string> program = findProgram(child.command.front());
  if (!program)
    return program.takeError();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (child.streams == Streams::Captured) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, outputPath.c_str(),
                                     O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  }
  if (child.streams != Streams::Own)
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::vector<std::string> command = child.command;
  std::vector<std::string> environment = environmentOf(child);
  pid_t process = 0;
  const int error = posix_spawn(&process, program->c_str(), &actions, &attributes,
                                pointersTo(command).data(), pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT)
    return support::failure("cannot start '" + *program + "': its interpreter is missing");
  if (error != 0)
    return support::failure("cannot start '" + *program + "': " + llvm::sys::StrError(error));
  return process;
}

Ending await(pid_t process, const sigset_t &signals, llvm::function_ref<void()> meanwhile) {
  constexpr timespec pause{0, 100'000'000};
  int status = 0;
  while (waitpid(process, &status, WNOHANG) == 0) {
    if (meanwhile)
      meanwhile();
    siginfo_t info{};
    const int signal = sigtimedwait(&signals, &info, &pause);
    // Forward only signals sent by a process. Those from the terminal have reached the child too.
    if (signal > 0 && signal != SIGCHLD && info.si_code <= 0)
      kill(process, signal);
  }
  if (WIFSIGNALED(status))
    return {signalStatusBase + WTERMSIG(status), WTERMSIG(status)};
  return {WEXITSTATUS(status)};
}

} // namespace

llvm::Expected<std::string> findProgram(const std::string &name) {
  const auto path =
      name.empty() ? llvm::ErrorOr<std::string>("") : llvm::sys::findProgramByName(name);
  if (!path)
    return support::failure("cannot find '" + name + "' on the PATH" +
                            (fs::is_regular_file(name) ? "; did you mean './" + name + "'?" : ""));
  if (!fs::exists(*path))
    return support::failure("cannot start '" + name + "': there is no such file");
  if (!fs::can_execute(*path))
    return support::failure("cannot start '" + name + "': it is not an executable file");
  return *path;
}

llvm::Expected<Ending> runChild(const Child &child, llvm::function_ref<void()> meanwhile) {
  TemporaryFolder folder;
  if (child.streams == Streams::Captured)
    if (llvm::Error error = folder.create())
      return error;
  const std::string outputPath = folder.path() + "/output";

  sigset_t signals;
  sigset_t before;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2})
    sigaddset(&signals, signal);
  // If SIGCHLD was inherited as ignored, the child's exit status would be lost.
  (void)std::signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  const llvm::scope_exit unblock([&] {
    constexpr timespec now{};
    while (child.streams == Streams::Own && sigtimedwait(&signals, nullptr, &now) > 0) {
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  });

  llvm::Expected<pid_t> process = spawn(child, outputPath, before);
  if (!process)
    return process.takeError();
  Ending ending = await(*process, signals, meanwhile);
  // The user interrupted the child, so stop too, rather than go on to the next program.
  if (child.streams != Streams::Own && (ending.signal == SIGINT || ending.signal == SIGTERM))
    (void)std::raise(ending.signal);
  if (child.streams == Streams::Captured)
    if (llvm::Error error = support::readFile(outputPath).moveInto(ending.output))
      return error;
  return ending;
}

TemporaryFolder::~TemporaryFolder() {
  if (!path_.empty())
    std::ignore = fs::remove_directories(path_);
}

llvm::Error TemporaryFolder::create() {
  llvm::SmallString<128> path;
  if (const std::error_code error = fs::createUniqueDirectory("cutidy", path))
    return support::failure("cannot make a temporary folder: " + error.message());
  path_ = support::realPath(path);
  return llvm::errorCodeToError(fs::setPermissions(path_, fs::owner_all));
}

} // namespace cutidy::tool
