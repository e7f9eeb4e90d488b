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
    std::vector<std::string> checks; ///< A finding from any one of these checks matches.
  };

  Program program;
  std::vector<Mark> marks;
  std::string answer;
};

/// Reads a program's `// expect:` and `// answer:` comments. Empty unless it has both.
std::optional<Fixture> readFixture(const Program &program);

/// Lints, builds and runs each fixture with and without `-DFIXED`. Prints a table of the results,
/// and returns the exit status.
int confirmFixtures(const std::vector<Fixture> &fixtures, const LintRequest &lintRequest,
                    const BuildSettings &building, const RunRequest &running);

/// Runs a program that `buildAll` has handled. If it failed to build or start, the result has that
/// as its problem.
RunResult runBuilt(const Program &program, RunRequest request, bool usesSanitizer);

/// The result of the run's last reduction, or how the run ended without one.
std::string reductionOf(const RunResult &run);

} // namespace cutidy::tool
