#include "test/runtime/programs.h"

#include "support/files.h"
#include "tool/run/confirm/build.h"
#include "tool/run/launch/machine.h"

#include <catch2/catch_test_macros.hpp>
#include <llvm/ADT/StringExtras.h>

#include <filesystem>
#include <unistd.h>

namespace cutidy::test {

std::string dataFile(const std::string &name) {
  return CUTIDY_SOURCE_DIR "/test/runtime/data/" + name;
}

std::string buildProgram(const std::string &name, const std::vector<std::string> &flags) {
  std::string inputs = llvm::join(flags, " ");
  for (const char *file : {name.c_str(), "scenario.h", "../../../include/cutidy/reduction.h"})
    inputs += llvm::cantFail(support::readFile(dataFile(file)));
  const std::string folder = CUTIDY_BUILD_DIR "/test/programs";
  std::string path = folder + "/" + std::to_string(support::digest(inputs));
  if (std::filesystem::exists(path))
    return path;

  // Another test may be building the same program.
  const std::string partial = path + "." + std::to_string(getpid());
  std::filesystem::create_directories(folder);
  std::vector<std::string> command{llvm::cantFail(tool::findNvcc("")), "-w", "-o", partial,
                                   dataFile(name)};
  llvm::append_range(command, flags);
  const Outcome built = runProgram(command, folder);
  INFO(built);
  REQUIRE(built.status == 0);
  std::filesystem::rename(partial, path);
  return path;
}

std::string buildForHost(const std::string &name) {
  return buildProgram(name, {"-g", "-cudart=shared"});
}

std::string buildForGpu(const std::string &name, std::vector<std::string> libraries) {
  libraries.insert(libraries.end(), {"-g", "-arch=native"});
  return buildProgram(name, libraries);
}

void compileC(const ScratchFolder &folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"gcc", "-w", "-fPIC"});
  const Outcome built = runProgram(arguments, folder.path());
  INFO(built);
  REQUIRE(built.status == 0);
}

void requireGpu() {
  static const tool::Driver driver = tool::probeDriver();
  if (!driver.problem.empty())
    SKIP("needs a GPU, and " << driver.problem);
}

Outcome runSanitized(std::vector<std::string> options, const std::vector<std::string> &command) {
  options.insert(options.begin(), {CUTIDY_PROGRAM, "run"});
  options.emplace_back("--");
  llvm::append_range(options, command);
  return runProgram(options, dataFile(""));
}

} // namespace cutidy::test
