#pragma once

#include "frontend/parse/parser.h"

#include <string>
#include <vector>

namespace cutidy::tool {

struct Source {
  frontend::ParseJob job;
  unsigned round = 0; ///< See `ChosenFile`.
  frontend::ParsedFile parsed;

  static auto members(auto &s) { return std::tie(s.job, s.round, s.parsed); }
};

/// The checks that the settings turn on for the files of one folder.
struct FolderChecks {
  ir::Name folder;
  std::vector<ir::Name> enabled;
  std::vector<ir::Name> errors;

  static auto members(auto &s) { return std::tie(s.folder, s.enabled, s.errors); }
};

/// Parsed files, with all else that decides their findings. A lint takes one and then analyses it.
/// A shard only takes its part, and `merge` joins the parts and analyses them, so the two agree.
struct Snapshot {
  std::vector<Source> sources;    ///< In order of path.
  std::vector<ir::Name> reported; ///< The files that were asked about, and their own headers.
  std::vector<ir::Name> hidden;   ///< Those of them that a header filter leaves out.
  std::vector<FolderChecks> checks;
  std::vector<std::string> contracts;
  std::string lineFilter;
  std::vector<std::string> flagErrors;
  std::vector<std::string> unreadable; ///< Folders.

  /// Takes in another shard's part. Call `settle` after the last.
  void add(Snapshot other);
  /// Puts the sources in order, and drops repeats and the standbys that another file includes.
  void settle();

  static auto members(auto &s) {
    return std::tie(s.sources, s.reported, s.hidden, s.checks, s.contracts, s.lineFilter,
                    s.flagErrors, s.unreadable);
  }
};

} // namespace cutidy::tool
