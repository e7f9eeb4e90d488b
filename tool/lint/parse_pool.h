#pragma once

#include "frontend/parse/job.h"
#include "frontend/parse/parser.h"
#include "tool/cache/cache.h"
#include "tool/cache/prefix_store.h"
#include "tool/lint/progress.h"
#include "tool/lint/workers.h"

#include <llvm/ADT/ArrayRef.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Gets files' IR: from the cache where it is current, and otherwise from worker processes.
class ParsePool {
public:
  ParsePool(const frontend::Environment &environment, std::optional<Cache> cache,
            WorkerLimits limits, const Progress &progress);

  /// One result for each job, in order.
  std::vector<frontend::ParsedFile> parse(llvm::ArrayRef<const frontend::ParseJob *> jobs);

  void usePrefixes(bool wanted) { usesPrefixes_ = wanted; }
  [[nodiscard]] unsigned cacheHits() const { return cacheHits_; }
  [[nodiscard]] unsigned parsed() const { return parsed_; }
  [[nodiscard]] std::chrono::duration<double> time() const { return time_; }
  void trimCache() const;

private:
  struct Task {
    const frontend::ParseJob *job = nullptr;
    const frontend::Prefix *prefix = nullptr;
    std::string answer; ///< A `ParsedFile`. It stays packed while workers, which inherit it, run.
    std::string failure;
  };

  [[nodiscard]] std::string keyOf(const frontend::ParseJob &job) const;
  std::optional<std::string> loadCurrent(const frontend::ParseJob &job);
  void attachPrefixes(llvm::ArrayRef<Task *> tasks);
  [[nodiscard]] std::string work(const Task &task) const;
  void run(llvm::ArrayRef<Task *> tasks);

  const frontend::Environment &environment_;
  std::optional<Cache> cache_;
  std::optional<PrefixStore> prefixes_;
  WorkerLimits limits_;
  const Progress &progress_;
  frontend::InputChecker checker_;
  bool usesPrefixes_ = true;
  unsigned cacheHits_ = 0;
  unsigned parsed_ = 0;
  std::chrono::duration<double> time_{};
  unsigned started_ = 0;
  unsigned finished_ = 0;
};

} // namespace cutidy::tool
