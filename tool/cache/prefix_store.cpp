#include "tool/cache/prefix_store.h"

#include "analysis/ir/archive.h"
#include "support/files.h"
#include "tool/cache/prefix_plan.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <random>

namespace cutidy::tool {

std::vector<const frontend::Prefix *>
PrefixStore::provide(llvm::ArrayRef<const frontend::ParseJob *> jobs, const WorkerLimits &limits) {
  std::vector<std::vector<std::string>> keys;
  for (const frontend::ParseJob *job : jobs)
    keys.push_back(prefixKeys(*job, environment_));

  const auto isBuilt = [&](const std::string &key) {
    const Entry *entry = find(key);
    return entry != nullptr && !entry->prefix.links.empty();
  };
  const auto keysOf = [&](const PlannedPrefix &planned) {
    return llvm::ArrayRef(keys[planned.job]).take_front(planned.headers + 1);
  };
  for (std::vector<PlannedPrefix> &round : planPrefixes(jobs, keys, isBuilt)) {
    // Skip a prefix if a shorter one is known not to compile, since it would not compile either.
    std::erase_if(round, [&](const PlannedPrefix &planned) {
      return !cache_.isWritable() || llvm::any_of(keysOf(planned), [&](const std::string &key) {
        return find(key) != nullptr && !isBuilt(key);
      });
    });
    runInWorkers(
        round.size(), limits,
        [&](std::size_t n) {
          return build(longest(keysOf(round[n])), *jobs[round[n].job], round[n].headers,
                       keysOf(round[n]).back());
        },
        [&](std::size_t n, llvm::Expected<std::string> bytes) {
          entries_[keysOf(round[n]).back()] =
              ir::deserialise<Entry>(llvm::expectedToOptional(std::move(bytes)).value_or(""));
        });
  }

  std::vector<const frontend::Prefix *> prefixes(jobs.size());
  llvm::transform(keys, prefixes.begin(), [&](const auto &own) { return &longest(own).prefix; });
  return prefixes;
}

const PrefixStore::Entry *PrefixStore::find(const std::string &key) {
  const auto [found, isNew] = entries_.try_emplace(key);
  std::optional<Entry> &entry = found->second;
  if (isNew) {
    entry = ir::deserialise<Entry>(cache_.load(key).value_or(""));
    if (entry &&
        !(checker_.unchanged(entry->prefix.reading.inputs) && checker_.unchanged(entry->links)))
      entry.reset();
  }
  return entry ? &*entry : nullptr;
}

const PrefixStore::Entry &PrefixStore::longest(llvm::ArrayRef<std::string> keys) {
  for (const std::string &key : llvm::reverse(keys))
    if (const Entry *entry = find(key); entry != nullptr && !entry->prefix.links.empty())
      return *entry;
  return none_;
}

std::string PrefixStore::build(const Entry &base, const frontend::ParseJob &job,
                               std::size_t headers, const std::string &key) const {
  // Use a fresh file name and never overwrite a precompiled header: another run may be reading one
  // that is chained to it.
  const std::string path =
      cache_.pathOf(key + "-" + llvm::utohexstr(std::random_device()()) + ".pch");
  Entry entry{.prefix = frontend::extendPrefix(base.prefix, job, headers, environment_, path)};
  if (!entry.prefix.links.empty()) {
    const auto link = llvm::expectedToOptional(support::readFile(path));
    if (!link)
      return "";
    entry.links = base.links;
    entry.links.push_back({.path = ir::Name(path), .digest = support::digest(*link)});
  }
  std::string bytes = ir::serialise(entry);
  cache_.store(key, bytes);
  return bytes;
}

} // namespace cutidy::tool
