#pragma once

#include "report/line_filter.h"
#include "tool/cli/option_parser.h"
#include "tool/settings/settings_store.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

enum class FailOn : std::uint8_t { Warning, Error, Never };

/// What a command line asks of a lint.
struct LintRequest {
  std::vector<std::string> paths;                ///< None means the working directory.
  std::optional<std::vector<std::string>> flags; ///< Those after `--`.
  std::string buildPath;
  std::string cudaPath;

  std::optional<Settings> config; ///< Takes the place of `.cutidy` files.
  Settings overrides;
  report::LineFilter lineFilter;

  unsigned jobs = 0; ///< 0 is one for each core.
  std::string cacheFolder;
  bool noCache = false;

  FailOn failOn = FailOn::Warning;
  bool strict = false;
  bool quiet = false;

  /// Declares the options that every verb that lints has. They write to this object.
  void addOptions(OptionParser &parser);
  [[nodiscard]] SettingsStore settings() const { return {config, overrides}; }
};

} // namespace cutidy::tool
