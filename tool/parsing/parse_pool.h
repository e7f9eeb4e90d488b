#pragma once

#include "frontend/parse/job.h"
#include "frontend/parse/parser.h"
#include "tool/base/progress.h"
#include "tool/base/workers.h"
#include "tool/cache/cache.h"
#include "tool/cache/prefix_store.h"

#include <llvm/ADT/ArrayRef.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace cutidy::tool {

/// Gives one result for each job, in order.
using ParseJobs = llvm::function_ref<std::vector<frontend::ParsedFile>(
    llvm::ArrayRef<const frontend::ParseJob *>)>;

/// Gets files' IR: from the cache where it is current, and otherwise from worker processes.
class ParsePool {
public:
  ParsePool(const frontend::Environment &environment, std::optional<Cache> cache,
            WorkerLimits limits, const Progress &progress);

  /// One result for each job, in order.
  std::vector<frontend::ParsedFile> parse(llvm::ArrayRef<const frontend::ParseJob *> jobs);

  void usePrefixes(bool wanted) { usesPrefixes_ = wanted; }
  /// Adds `label` to the cache keys from now on. Use it when parsing texts that differ from the
  /// files on disk, so that their entries do not replace the real ones.
  void keepApart(std::string label) { label_ = std::move(label); }
  [[nodiscard]] unsigned cacheHits() const { return cacheHits_; }
  [[nodiscard]] unsigned parsed() const { return parsed_; }
  [[nodiscard]] std::chrono::duration<double> time() const { return time_; }
  void trimCache() const;

private:
  struct Task {
    const frontend::ParseJob *job = nullptr;
    const frontend::Prefix *prefix = nullptr;
    frontend::ParsedFile result;
  };

  [[nodiscard]] std::string keyOf(const frontend::ParseJob &job) const;
  std::optional<frontend::ParsedFile> loadCurrent(const frontend::ParseJob &job);
  void attachPrefixes(llvm::ArrayRef<Task *> tasks);
  [[nodiscard]] std::string work(const Task &task) const;
  void run(llvm::ArrayRef<Task *> tasks);

  const frontend::Environment &environment_;
  std::optional<Cache> cache_;
  std::optional<PrefixStore> prefixes_;
  WorkerLimits limits_;
  const Progress &progress_;
  frontend::InputChecker checker_;
  std::string label_;
  bool usesPrefixes_ = true;
  unsigned cacheHits_ = 0;
  unsigned parsed_ = 0;
  std::chrono::duration<double> time_{};
  unsigned started_ = 0;
  unsigned finished_ = 0;
};

} // namespace cutidy::tool
