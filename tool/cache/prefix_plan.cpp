#include "tool/cache/prefix_plan.h"

#include "analysis/ir/archive.h"
#include "frontend/project/early_headers.h"
#include "frontend/text/source_scan.h"
#include "tool/cache/cache.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <llvm/ADT/Sequence.h>

namespace cutidy::tool {
namespace {

// Costs in this file are rough parse times in milliseconds. They decide only what is precompiled,
// and never affect a finding.

bool isStandardCxx(const frontend::LeadingHeader &header) {
  return header.name.find_first_of("./") == std::string::npos && !header.name.starts_with("cstd");
}

std::size_t costOfLast(llvm::ArrayRef<frontend::LeadingHeader> headers, bool isEarly) {
  constexpr std::size_t bytesPerMillisecond = 1'500;
  const llvm::StringRef name = headers.back().name;
  if (headers.back().isOwn)
    return 5 + (headers.back().bytes / bytesPerMillisecond);
  if (frontend::isTorchHeader(name))
    return isEarly ? 1'500 : 200;
  // Standard headers mostly include the same files, so only the first one is costly.
  if (isStandardCxx(headers.back()))
    return isEarly && llvm::none_of(headers.drop_back(), isStandardCxx) ? 300 : 20;
  if (frontend::isEarlyCHeader(name) || name.starts_with("sys/") ||
      (!isEarly && !name.contains('/')))
    return 2;
  return isEarly && name != "cuda_runtime.h" ? 400 : 70;
}

bool repays(std::size_t cost, std::size_t readings) {
  constexpr std::size_t toStart = 60;
  constexpr std::size_t toLoad = 5;
  return readings * cost > toStart + (cost * 3 / 2) + (readings * toLoad);
}

class Planner {
public:
  Planner(llvm::ArrayRef<const frontend::ParseJob *> jobs,
          llvm::ArrayRef<std::vector<std::string>> keys,
          llvm::function_ref<bool(const std::string &)> isBuilt)
      : jobs_(jobs), keys_(keys), built_(jobs.size()) {
    for (const auto [own, built] : llvm::zip_equal(keys, built_))
      for (built = own.size(); built > 0 && !isBuilt(own[built - 1]);)
        --built;
  }

  std::vector<std::vector<PlannedPrefix>> run() && {
    for (const Group &group : split(llvm::to_vector(llvm::seq(jobs_.size())), 0))
      visit(group, 0, 0, 0);
    return std::move(rounds_);
  }

private:
  using Group = llvm::SmallVector<std::size_t>;

  /// Splits a group of jobs into those that agree on their first `headers` leading headers.
  [[nodiscard]] std::vector<Group> split(const Group &group, std::size_t headers) const {
    llvm::MapVector<llvm::StringRef, Group> byKey;
    for (const std::size_t job : group)
      if (headers < keys_[job].size())
        byKey[keys_[job][headers]].push_back(job);
    std::vector<Group> parts;
    for (auto &[key, part] : byKey)
      parts.push_back(std::move(part));
    return parts;
  }

  [[nodiscard]] static std::size_t stepCost(const frontend::ParseJob &job, std::size_t headers) {
    constexpr std::size_t cudaWrapper = 500;
    if (headers == 0)
      return job.language == frontend::Language::Cuda ? cudaWrapper : 0;
    return costOfLast(llvm::ArrayRef(job.leadingHeaders()).take_front(headers),
                      headers <= job.earlyHeaders.size());
  }

  /// Decides whether to build the prefix of `headers` headers that `group` shares, then recurses
  /// into longer ones. `cost` is that of the earlier headers that no prefix holds yet.
  void visit(const Group &group, std::size_t headers, std::size_t cost, std::size_t round) {
    const frontend::ParseJob &job = *jobs_[group.front()];
    const auto isServed = [&](std::size_t index) { return built_[index] > headers; };
    const std::vector<Group> parts = split(group, headers + 1);
    std::size_t largest = 1;
    for (const Group &part : parts)
      largest = std::max<std::size_t>(largest, part.size() - llvm::count_if(part, isServed));
    const std::size_t users = group.size() - llvm::count_if(group, isServed);

    // Count how many parses of these headers a prefix here would replace. The largest subgroup
    // counts as one, since it can share a longer prefix. But at the start and at the end of the
    // early headers, count every user: a longer prefix may have project headers, which change and
    // may not compile.
    const bool isLasting = headers == 0 || headers == job.earlyHeaders.size();
    std::size_t readings = isLasting || users == 0 ? users : users - largest + 1;
    // A run on one or two files is likely to be repeated after an edit, so count those runs too.
    if (jobs_.size() <= 2 && users != 0 && (isLasting || parts.empty()))
      readings += 2;

    // Round 0 builds only CUDA's small wrapper, so that the large prefixes of C++ files and of CUDA
    // files are built side by side in round 1.
    round = headers == 0 ? round : std::max<std::size_t>(round, 1);
    cost += stepCost(job, headers);
    if (llvm::any_of(group, [&](std::size_t index) { return built_[index] == headers + 1; })) {
      cost = 0;
    } else if (repays(cost, readings)) {
      rounds_.resize(std::max(rounds_.size(), round + 1));
      rounds_[round++].push_back({.job = group.front(), .headers = headers});
      cost = 0;
    }
    for (const Group &part : parts)
      visit(part, headers + 1, cost, round);
  }

  llvm::ArrayRef<const frontend::ParseJob *> jobs_;
  llvm::ArrayRef<std::vector<std::string>> keys_;
  /// For each job, 1 + the number of headers in its longest built prefix; 0 if it has none.
  std::vector<std::size_t> built_;
  std::vector<std::vector<PlannedPrefix>> rounds_;
};

} // namespace

// The keys include every flag, since Clang would accept a precompiled header even under macros that
// change its meaning.
std::vector<std::string> prefixKeys(const frontend::ParseJob &job,
                                    const frontend::Environment &environment) {
  frontend::ParseJob shared{.language = job.language,
                            .flags = job.flags,
                            .ownSystemFolders = job.ownSystemFolders,
                            .hasLibraryNamesake = job.hasLibraryNamesake};
  shared.flags.forcedIncludes.clear();
  std::vector<std::string> keys = {Cache::keyFor("prefix " + frontend::frontendVersion().str() +
                                                 ir::serialise(environment) +
                                                 ir::serialise(shared))};
  const auto mayNeedGuesses = [&](const frontend::LeadingHeader &header) {
    return header.isOwn || (header.name.starts_with(frontend::copiedLibrary) &&
                            !llvm::is_contained(job.earlyHeaders, header.name));
  };
  for (const frontend::LeadingHeader &header : job.leadingHeaders())
    keys.push_back(Cache::keyFor(keys.back() + header.name + (header.unguarded ? "\n" : "") +
                                 (mayNeedGuesses(header) ? ir::serialise(job.guessedFolders) +
                                                               ir::serialise(job.generatedHeaders)
                                                         : "")));
  return keys;
}

std::vector<std::vector<PlannedPrefix>>
planPrefixes(llvm::ArrayRef<const frontend::ParseJob *> jobs,
             llvm::ArrayRef<std::vector<std::string>> keys,
             llvm::function_ref<bool(const std::string &key)> isBuilt) {
  return Planner(jobs, keys, isBuilt).run();
}

} // namespace cutidy::tool
