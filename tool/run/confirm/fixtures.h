#pragma once

#include "tool/run/confirm/build.h"
#include "tool/run/launch/session.h"

#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

struct LintRequest;

/// A program with a planted mistake, which `-DFIXED` takes out. docs/confirm.md has the notation.
struct Fixture {
  struct Mark {
    report::Location location;
    std::vector<std::string> checks; ///< Any of them will do.
  };

  Program program;
  std::vector<Mark> marks;
  std::string answer;
};

/// Empty for a program that does not state both a mistake and an answer.
std::optional<Fixture> readFixture(const Program &program);

/// Prints their table, and returns the exit status.
int confirmFixtures(const std::vector<Fixture> &fixtures, const LintRequest &lintRequest,
                    const BuildSettings &building, const RunRequest &running);

/// Builds nothing. A program that could not be built or started gives a result with that problem.
RunResult runBuilt(const Program &program, RunRequest request);

/// The result of the run's last reduction, or how the run ended without one.
std::string reductionOf(const RunResult &run);

} // namespace cutidy::tool
