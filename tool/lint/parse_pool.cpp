#include "tool/lint/parse_pool.h"

#include "analysis/ir/archive.h"
#include "support/files.h"
#include "support/paths.h"
#include "tool/cache/prefix_plan.h"

#include <llvm/ADT/STLExtras.h>

namespace cutidy::tool {
namespace {

/// A prefix's entry. The precompiled header itself lies beside it.
struct StoredPrefix {
  frontend::Prefix prefix;
  std::vector<frontend::Input> inputs; ///< Those of `prefix`, and the precompiled header.

  static auto members(auto &s) { return std::tie(s.prefix, s.inputs); }
};

} // namespace

template <class T>
std::optional<T> ParsePool::loadCurrent(const std::string &key) {
  const std::optional<std::string> bytes = cache_ ? cache_->load(key) : std::nullopt;
  std::optional<T> entry = bytes ? ir::deserialise<T>(*bytes) : std::nullopt;
  if (!entry || !checker_.unchanged(entry->inputs))
    return std::nullopt;
  return entry;
}

std::vector<frontend::ParsedFile>
ParsePool::parse(llvm::ArrayRef<const frontend::ParseJob *> jobs) {
  std::vector<frontend::ParsedFile> results(jobs.size());
  std::vector<Task> tasks;
  for (auto [job, result] : llvm::zip_equal(jobs, results)) {
    if (auto cached = loadCurrent<frontend::ParsedFile>(keyOf(*job))) {
      result = std::move(*cached);
      result.inputs = decltype(result.inputs)();
      ++cacheHits_;
    } else {
      tasks.push_back({.job = job, .result = &result});
    }
  }
  attachPrefixes(tasks);
  run(tasks);

  // Another run may have removed the prefix, and a shortcut must never cost a file.
  std::erase_if(tasks, [](const Task &t) { return !t.prefix || t.result->failure.empty(); });
  for (Task &task : tasks)
    task.prefix = nullptr;
  run(tasks);
  return results;
}

void ParsePool::trimCache() const {
  if (cache_ && started_ != 0)
    cache_->trim();
}

std::string ParsePool::keyOf(const frontend::ParseJob &job) const {
  return Cache::keyFor("unit " + frontend::frontendVersion().str() + ir::serialise(environment_) +
                       ir::serialise(job));
}

bool ParsePool::loadPrefix(const std::string &key) {
  if (!prefixes_.contains(key))
    if (std::optional<StoredPrefix> stored = loadCurrent<StoredPrefix>(key))
      prefixes_[key] = std::move(stored->prefix);
  return prefixes_.contains(key);
}

void ParsePool::attachPrefixes(std::vector<Task> &tasks) {
  if (!cache_ || !cache_->isWritable())
    return;
  const auto jobs = llvm::to_vector(llvm::map_range(tasks, [](const Task &t) { return t.job; }));
  const std::vector<PrefixChoice> choices =
      choosePrefixes(jobs, environment_, [&](const std::string &key) { return loadPrefix(key); });

  std::vector<std::size_t> builders;
  for (const auto [index, choice] : llvm::enumerate(choices)) {
    if (!choice.key.empty() && !loadPrefix(choice.key)) {
      prefixes_[choice.key] = {};
      builders.push_back(index);
    }
  }
  if (!builders.empty())
    progress_.show("precompiling shared headers");
  runInWorkers(
      builders.size(), limits_,
      [&](std::size_t n) {
        return buildPrefix(*jobs[builders[n]], choices[builders[n]].headers,
                           choices[builders[n]].key);
      },
      [&](std::size_t n, llvm::Expected<std::string> bytes) {
        const std::string text = llvm::expectedToOptional(std::move(bytes)).value_or("");
        if (std::optional<StoredPrefix> stored = ir::deserialise<StoredPrefix>(text))
          prefixes_[choices[builders[n]].key] = std::move(stored->prefix);
      });

  for (auto [task, choice] : llvm::zip_equal(tasks, choices))
    if (!choice.key.empty() && !prefixes_[choice.key].path.empty())
      task.prefix = &prefixes_[choice.key];
}

std::string ParsePool::buildPrefix(frontend::ParseJob job, std::size_t headers,
                                   const std::string &key) const {
  if (!cache_)
    return "";
  job.earlyHeaders.resize(headers);
  StoredPrefix stored{
      .prefix = frontend::buildPrefix(std::move(job), environment_, cache_->pathOf(key + ".pch"))};
  const auto header = llvm::expectedToOptional(support::readFile(stored.prefix.path));
  if (!header)
    return "";
  stored.inputs = stored.prefix.inputs;
  stored.inputs.push_back(
      {.path = ir::Name(stored.prefix.path), .digest = support::digest(*header)});
  std::string bytes = ir::serialise(stored);
  cache_->store(key, bytes);
  return bytes;
}

void ParsePool::run(llvm::ArrayRef<Task> tasks) {
  const auto work = [&](std::size_t index) {
    const Task &task = tasks[index];
    frontend::ParsedFile parsed = frontend::parse(
        *task.job, environment_, task.prefix != nullptr ? *task.prefix : frontend::Prefix());
    if (cache_ && parsed.failure.empty())
      cache_->store(keyOf(*task.job), ir::serialise(parsed));
    parsed.inputs.clear();
    return ir::serialise(parsed);
  };
  const auto done = [&](std::size_t index, llvm::Expected<std::string> bytes) {
    const Task &task = tasks[index];
    if (!bytes)
      *task.result = {.failure = "the parser " + llvm::toString(bytes.takeError())};
    else if (auto parsed = ir::deserialise<frontend::ParsedFile>(*bytes))
      *task.result = std::move(*parsed);
    else
      *task.result = {.failure = "the parser's answer was cut short"};
    progress_.show("[" + llvm::Twine(++finished_) + "/" + llvm::Twine(started_) + "] " +
                   support::displayPath(task.job->file));
  };
  started_ += tasks.size();
  if (!tasks.empty())
    progress_.show("[" + llvm::Twine(finished_) + "/" + llvm::Twine(started_) + "] parsing");
  runInWorkers(tasks.size(), limits_, work, done);
}

} // namespace cutidy::tool
