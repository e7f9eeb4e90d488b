#pragma once

#include "test/support/process.h"

#include <string>
#include <vector>

namespace cutidy::test {

/// What `cmake --install` lays out, moved afterwards to a folder with a space in its name.
class Installation {
public:
  Installation();

  [[nodiscard]] std::string path(std::string_view name = "") const;

private:
  ScratchFolder folder_;
};

/// Skips the test unless the program is on PATH.
void needProgram(const std::string &name);

/// Settings for `runProgram` under which `cutidy` is the program that was built.
std::vector<std::string> withCutidyOnPath(std::vector<std::string> environment = {});

/// Fails the test unless the command succeeds, and returns its output.
std::string outputOf(const std::vector<std::string> &command, const std::string &folder);

/// Makes the folder a git repository, if it is not one, and commits all that it holds.
void commitAll(const ScratchFolder &folder);

} // namespace cutidy::test
