#include "tool/cache/prefix_plan.h"

#include "analysis/ir/archive.h"
#include "tool/cache/cache.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace cutidy::tool {
namespace {

/// Building a prefix costs about two parses of its headers.
constexpr std::size_t fewestSharers = 3;

/// Element n is the key of the prefix with the first n headers. Clang would accept a prefix under
/// macros that change it, so a key holds every flag.
std::vector<std::string> keysOf(const frontend::ParseJob &job,
                                const frontend::Environment &environment) {
  frontend::ParseJob shared{
      .language = job.language, .flags = job.flags, .ownSystemFolders = job.ownSystemFolders};
  shared.flags.forcedIncludes.clear();
  std::vector<std::string> keys = {Cache::keyFor("prefix " + frontend::frontendVersion().str() +
                                                 ir::serialise(environment) +
                                                 ir::serialise(shared))};
  for (const std::string &header : job.earlyHeaders)
    keys.push_back(Cache::keyFor(keys.back() + header));
  return keys;
}

/// Every CUDA file starts with Clang's wrapper, so even a prefix with no header helps it.
std::size_t shortestUseful(const frontend::ParseJob &job) {
  return job.language == frontend::Language::Cuda ? 0 : 1;
}

} // namespace

std::vector<PrefixChoice> choosePrefixes(llvm::ArrayRef<const frontend::ParseJob *> jobs,
                                         const frontend::Environment &environment,
                                         llvm::function_ref<bool(const std::string &key)> isBuilt) {
  std::vector<std::vector<std::string>> keys;
  std::size_t longest = 0;
  for (const frontend::ParseJob *job : jobs) {
    keys.push_back(keysOf(*job, environment));
    longest = std::max(longest, keys.back().size());
  }

  std::vector<PrefixChoice> choices(jobs.size());
  for (std::size_t length = longest; length-- > 0;) {
    std::map<std::string, std::vector<std::size_t>> sharers;
    for (std::size_t file = 0; file < jobs.size(); ++file)
      if (choices[file].key.empty() && length < keys[file].size() &&
          length >= shortestUseful(*jobs[file]))
        sharers[keys[file][length]].push_back(file);
    // A run over a file or two is likely to come again after an edit, and is repaid then.
    const bool isEditing = length == 0 && jobs.size() < fewestSharers;
    for (const auto &[key, files] : sharers)
      if (files.size() >= fewestSharers || isEditing || isBuilt(key))
        for (const std::size_t file : files)
          choices[file] = {.key = key, .headers = length};
  }
  return choices;
}

} // namespace cutidy::tool
