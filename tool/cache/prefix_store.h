#pragma once

#include "frontend/parse/prefix.h"
#include "tool/base/workers.h"
#include "tool/cache/cache.h"

#include <map>
#include <optional>

namespace cutidy::tool {

/// Finds precompiled prefixes in the cache, and builds those that are worth it.
class PrefixStore {
public:
  PrefixStore(const frontend::Environment &environment, Cache cache)
      : environment_(environment), cache_(std::move(cache)) {}

  /// Builds the prefixes that are worth it, and returns the longest for each job, which may be
  /// empty. The pointers stay valid as long as the store.
  std::vector<const frontend::Prefix *> provide(llvm::ArrayRef<const frontend::ParseJob *> jobs,
                                                const WorkerLimits &limits);

private:
  struct Entry {
    frontend::Prefix prefix;
    std::vector<frontend::Input> links; ///< The precompiled header files, stored next to the entry.

    static auto members(auto &s) { return std::tie(s.prefix, s.links); }
  };

  /// The entry for `key`, or null if it is missing or out of date. An entry with no links records
  /// that its headers do not compile.
  const Entry *find(const std::string &key);
  const Entry &longest(llvm::ArrayRef<std::string> keys);
  [[nodiscard]] std::string build(const Entry &base, const frontend::ParseJob &job,
                                  std::size_t headers, const std::string &key) const;

  const frontend::Environment &environment_;
  Cache cache_;
  frontend::InputChecker checker_;
  std::map<std::string, std::optional<Entry>> entries_;
  Entry none_;
};

} // namespace cutidy::tool
