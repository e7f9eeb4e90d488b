#pragma once

#include "tool/base/fail_on.h"
#include "tool/base/option_parser.h"
#include "tool/base/workers.h"
#include "tool/cache/cache.h"
#include "tool/parsing/shard.h"
#include "tool/settings/settings_store.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Optimisations that `--no-shortcuts` turns off. None of them should change the findings.
struct Shortcuts {
  bool prefixes = true;  ///< Precompile the headers that files share.
  bool skipping = true;  ///< Skip the bodies of libraries' functions.
  bool selection = true; ///< Parse only the files that can matter.
  bool rationing = true; ///< Lower only so many instances of a template in each file.
};

/// What a command line asks of a lint.
struct LintRequest {
  std::vector<std::string> paths;                ///< None means the working directory.
  std::optional<std::vector<std::string>> flags; ///< Those after `--`.
  std::string buildPath;
  std::string cudaPath;

  std::optional<Settings> config; ///< Takes the place of `.cutidy` files.
  Settings overrides;
  std::string lineFilter; ///< JSON for `report::LineFilter`, already validated. May be empty.

  unsigned jobs = 0; ///< 0 is one for each core.
  std::string cacheFolder;
  bool noCache = false;
  Shortcuts shortcuts;
  std::uint64_t cacheSize = Cache::defaultCapacity;
  unsigned parseSeconds = 300;                         ///< For one file. 0 is no limit.
  std::uint64_t parseMemory = std::uint64_t{4} << 30U; ///< Bytes for one file. 0 is no limit.
  std::optional<Shard> shard;

  FailOn failOn = FailOn::Warning;
  bool strict = false;
  bool quiet = false;
  bool stats = false;

  /// Declares the options that every verb that lints has. They write to this object.
  void addOptions(OptionParser &parser);
  [[nodiscard]] WorkerLimits parserLimits(unsigned workers) const;
  [[nodiscard]] SettingsStore settings() const { return {config, overrides}; }
};

} // namespace cutidy::tool
