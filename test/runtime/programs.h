#pragma once

#include "test/support/process.h"

#include <string>
#include <vector>

/// The CUDA programs that the runtime is tried on.
namespace cutidy::test {

std::string dataFile(const std::string &name);

/// Builds a file in `data` with nvcc, once for all tests.
std::string buildProgram(const std::string &name, const std::vector<std::string> &flags);

/// As the host device needs it: with -g and the shared runtime.
std::string buildForHost(const std::string &name);

/// As nvcc does by default, with the static runtime, and with -g.
std::string buildForGpu(const std::string &name, std::vector<std::string> libraries = {});

/// Runs the C compiler in `folder`.
void compileC(const ScratchFolder &folder, std::vector<std::string> arguments);

/// Skips the test on a machine without one.
void requireGpu();

/// `cutidy run OPTIONS -- COMMAND`, in `data`.
Outcome runSanitized(std::vector<std::string> options, const std::vector<std::string> &command);

} // namespace cutidy::test
