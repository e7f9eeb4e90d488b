#pragma once

#include "runtime/protocol/session.h"
#include "tool/base/option_parser.h"
#include "tool/run/launch/child.h"
#include "tool/run/symbols/diagnosis.h"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace cutidy::tool {

struct RunRequest {
  std::vector<std::string> command;
  runtime::Settings settings;
  std::string cudaPath;
  Streams streams = Streams::Own;

  /// Declares `--device`, which writes to this object.
  void addDeviceOption(OptionParser &parser);
};

struct Report {
  Diagnosis diagnosis;
  std::uint64_t occurrences = 0;
};

struct RunResult {
  Ending ending;
  std::vector<Report> reports; ///< One for each check and line, in the order first seen.
  std::uint64_t callsChecked = 0;
  std::uint64_t reductionsVerified = 0;
  std::vector<std::string> problems; ///< Why all or part of the run was not checked.
  /// Empty only if compute-sanitizer has checked every kernel's accesses.
  std::string whyKernelsAreUnchecked = "compute-sanitizer was not run";

  // The lines that made a checked call. Filled only with `traceCalls`, as are the next two.
  std::set<report::Location> reached;
  std::vector<Report> suspicions;      ///< See `runtime::EventKind::Suspicion`.
  std::vector<std::string> reductions; ///< The verified reductions' results.
};

/// Says whether to keep a diagnosis that is new. It is called while the program runs.
using Admit = llvm::function_ref<bool(Diagnosis &)>;

/// Runs a program with the runtime injected. Fails if it cannot be started.
llvm::Expected<RunResult> runChecked(const RunRequest &request, Admit admit = {});

/// Appended to the summary of a run with `--device=host`.
inline constexpr llvm::StringRef hostDeviceLabel = "on the host device, where kernels do not run";

} // namespace cutidy::tool
