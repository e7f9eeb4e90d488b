#pragma once

#include "frontend/parse/parser.h"
#include "report/gap.h"

#include <string>
#include <vector>

namespace cutidy::tool {

/// A source as it parses with a `frontend::BuildOption` on.
struct Variant {
  unsigned configuration = 0;
  std::vector<std::string> flags;
  frontend::ParsedFile parsed;

  static auto members(auto &s) { return std::tie(s.configuration, s.flags, s.parsed); }
};

struct Source {
  frontend::ParseJob job;
  unsigned round = 0; ///< See `ChosenFile`.
  frontend::ParsedFile parsed;
  std::vector<Variant> variants;

  static auto members(auto &s) { return std::tie(s.job, s.round, s.parsed, s.variants); }
};

/// The checks that the settings turn on for the files of one folder.
struct FolderChecks {
  ir::Name folder;
  std::vector<ir::Name> enabled;
  std::vector<ir::Name> errors;
  // The operators that Python calls with their device current, and with dense tensors.
  std::vector<ir::Name> guardedOperators;
  std::vector<ir::Name> denseOperators;

  static auto members(auto &s) {
    return std::tie(s.folder, s.enabled, s.errors, s.guardedOperators, s.denseOperators);
  }
};

/// Where a row of `Contracts` is written.
struct ContractOrigin {
  report::Location location;
  bool hasAllCode = false; ///< The lint has all the code that the row's settings apply to.

  static auto members(auto &s) { return std::tie(s.location, s.hasAllCode); }
};

/// Parsed files, with everything else that decides their findings. A lint takes a snapshot and then
/// analyses it. Each shard takes a partial one, and `cutidy merge` joins and analyses those, so it
/// gives the same findings as a single lint.
struct Snapshot {
  std::vector<Source> sources;    ///< In order of path.
  std::vector<ir::Name> asked;    ///< The files in the paths that were given.
  std::vector<ir::Name> reported; ///< Those, and their own headers.
  std::vector<ir::Name> hidden;   ///< Those of them that a header filter leaves out.
  std::vector<FolderChecks> checks;
  std::vector<std::string> contracts;
  std::vector<ContractOrigin> contractOrigins; ///< One for each of `contracts`.
  std::string lineFilter;
  std::vector<report::Gap> gaps; ///< Those known before the analysis. See `gapsOfProject`.
  bool rationsTemplates = true;

  /// Takes in another shard's part. Call `settle` after the last.
  void add(Snapshot other);
  /// Sorts the sources, and drops duplicates and any file that a source of an earlier round
  /// includes.
  void settle();

  static auto members(auto &s) {
    return std::tie(s.sources, s.asked, s.reported, s.hidden, s.checks, s.contracts,
                    s.contractOrigins, s.lineFilter, s.gaps, s.rationsTemplates);
  }
};

} // namespace cutidy::tool
