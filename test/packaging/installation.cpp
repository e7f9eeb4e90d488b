#include "test/packaging/installation.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

#include <filesystem>

namespace cutidy::test {

Installation::Installation() {
  // A component of its own keeps the build folder's list of installed files as it was.
  outputOf({"cmake", "--install", CUTIDY_BUILD_DIR, "--component", "Unspecified", "--prefix",
            folder_.path("first")},
           folder_.path());
  std::filesystem::rename(folder_.path("first"), folder_.path("moved here"));
}

std::string Installation::path(std::string_view name) const {
  return folder_.path("moved here/" + std::string(name));
}

void needProgram(const std::string &name) {
  if (!llvm::sys::findProgramByName(name))
    SKIP(name << " is not installed");
}

std::vector<std::string> withCutidyOnPath(std::vector<std::string> environment) {
  environment.insert(environment.begin(), {"PATH=" CUTIDY_BUILD_DIR "/bin:" +
                                               llvm::sys::Process::GetEnv("PATH").value_or(""),
                                           "XDG_CACHE_HOME=" CUTIDY_BUILD_DIR "/test/cache"});
  return environment;
}

std::string outputOf(const std::vector<std::string> &command, const std::string &folder) {
  const Outcome outcome = runProgram(command, folder);
  INFO(command.front() << ": " << outcome);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

void commitAll(const ScratchFolder &folder) {
  needProgram("git");
  outputOf({"git", "init", "-q"}, folder.path());
  outputOf({"git", "add", "-A"}, folder.path());
  outputOf({"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
            "commit.gpgsign=false", "commit", "-qm", "Change"},
           folder.path());
}

} // namespace cutidy::test
