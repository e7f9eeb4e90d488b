#pragma once

#include "frontend/project/project.h"

namespace cutidy::frontend {

/// Macros that turn on CUDA code which `#if` hides by default.
struct BuildOption {
  /// Such as `-DSTAGED`. For a switch that only an edit can change, `STAGED=1` or
  /// `STAGED undefined`.
  std::vector<std::string> flags;
  std::vector<std::string> sources; ///< Those that test one of the macros, and so are parsed again.
  /// Options with the same number have no source in common, so one analysis serves them all.
  unsigned configuration = 0;
};

/// The options that are worth another parse of some of `sources`. There are none if a compile
/// database says what the build defines. The choice reads only text, so every shard makes the same.
std::vector<BuildOption> chooseBuildOptions(Project &project, llvm::ArrayRef<std::string> sources);

/// The job that parses a source with an option on.
ParseJob withOption(ParseJob job, llvm::ArrayRef<std::string> flags);

} // namespace cutidy::frontend
