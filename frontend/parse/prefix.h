#pragma once

#include "analysis/ir/unit.h"
#include "frontend/parse/inputs.h"
#include "frontend/parse/job.h"

#include <string>
#include <tuple>
#include <vector>

namespace cutidy::frontend {

/// What a run of Clang has read.
struct Reading {
  std::vector<Input> sources;           ///< The headers other than the system's, by real path.
  std::vector<std::string> usedGuesses; ///< The guessed folders in which a header was found.
  std::vector<ir::Inclusion> inclusions;
  std::vector<Input> inputs;

  static auto members(auto &s) {
    return std::tie(s.sources, s.usedGuesses, s.inclusions, s.inputs);
  }
};

/// A precompiled run of headers, for the files that start with them. It is a chain, so that
/// prefixes that begin alike share that part.
struct Prefix {
  struct Link {
    std::string path;
    std::vector<std::uint32_t> ownFiles; ///< Where each of the project's begins, as Clang counts.

    static auto members(auto &s) { return std::tie(s.path, s.ownFiles); }
  };

  std::vector<Link> links; ///< None if the headers do not compile cleanly.
  std::size_t headers = 0; ///< How many of a job's leading headers it holds.
  Reading reading;

  static auto members(auto &s) { return std::tie(s.links, s.headers, s.reading); }
};

/// Precompiles into `path` what `base` lacks of the job's first leading headers. Like a parse, it
/// belongs in a process of its own.
Prefix extendPrefix(const Prefix &base, ParseJob job, std::size_t headers,
                    const Environment &environment, const std::string &path);

} // namespace cutidy::frontend
