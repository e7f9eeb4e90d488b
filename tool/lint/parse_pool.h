#pragma once

#include "frontend/parse/job.h"
#include "frontend/parse/parser.h"
#include "tool/cache/cache.h"
#include "tool/lint/progress.h"
#include "tool/lint/workers.h"

#include <llvm/ADT/ArrayRef.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Gets files' IR: from the cache where it is current, and otherwise from worker processes.
class ParsePool {
public:
  ParsePool(const frontend::Environment &environment, std::optional<Cache> cache, unsigned workers,
            const Progress &progress)
      : environment_(environment), cache_(std::move(cache)), limits_{.jobs = workers},
        progress_(progress) {}

  /// One result for each job, in order.
  std::vector<frontend::ParsedFile> parse(llvm::ArrayRef<const frontend::ParseJob *> jobs);

  [[nodiscard]] unsigned cacheHits() const { return cacheHits_; }
  void trimCache() const;

private:
  struct Task {
    const frontend::ParseJob *job = nullptr;
    frontend::ParsedFile *result = nullptr;
    const frontend::Prefix *prefix = nullptr;
  };

  template <class T>
  std::optional<T> loadCurrent(const std::string &key);
  [[nodiscard]] std::string keyOf(const frontend::ParseJob &job) const;
  bool loadPrefix(const std::string &key);
  void attachPrefixes(std::vector<Task> &tasks);
  [[nodiscard]] std::string buildPrefix(frontend::ParseJob job, std::size_t headers,
                                        const std::string &key) const;
  void run(llvm::ArrayRef<Task> tasks);

  const frontend::Environment &environment_;
  std::optional<Cache> cache_;
  WorkerLimits limits_;
  const Progress &progress_;
  frontend::InputChecker checker_;
  std::map<std::string, frontend::Prefix> prefixes_;
  unsigned cacheHits_ = 0;
  unsigned started_ = 0;
  unsigned finished_ = 0;
};

} // namespace cutidy::tool
