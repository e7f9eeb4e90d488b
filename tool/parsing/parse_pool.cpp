#include "tool/parsing/parse_pool.h"

#include "analysis/ir/archive.h"
#include "support/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace cutidy::tool {
namespace {

struct Entry {
  std::vector<frontend::Input> inputs;
  std::string answer;

  static auto members(auto &s) { return std::tie(s.inputs, s.answer); }
};

} // namespace

ParsePool::ParsePool(const frontend::Environment &environment, std::optional<Cache> cache,
                     WorkerLimits limits, const Progress &progress)
    : environment_(environment), cache_(std::move(cache)), limits_(limits), progress_(progress) {
  if (cache_)
    prefixes_.emplace(environment, *cache_);
}

std::vector<frontend::ParsedFile>
ParsePool::parse(llvm::ArrayRef<const frontend::ParseJob *> jobs) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<Task> tasks(jobs.size());
  std::vector<Task *> due;
  for (auto [job, task] : llvm::zip_equal(jobs, tasks)) {
    task.job = job;
    if (std::optional<frontend::ParsedFile> kept = loadCurrent(*job))
      task.result = std::move(*kept);
    else
      due.push_back(&task);
  }
  cacheHits_ += tasks.size() - due.size();
  parsed_ += due.size();
  attachPrefixes(due);
  run(due);

  // Retry without the precompiled header any file that failed with one, since a concurrent run may
  // have removed it from the cache.
  std::erase_if(due, [](const Task *task) {
    return !task->prefix || task->result.failure.empty() || isPastLimit(task->result.failure);
  });
  for (Task *task : due)
    task->prefix = nullptr;
  run(due);

  std::vector<frontend::ParsedFile> results(jobs.size());
  for (auto [task, result] : llvm::zip_equal(tasks, results))
    result = std::move(task.result);
  time_ += std::chrono::steady_clock::now() - start;
  return results;
}

void ParsePool::trimCache() const {
  if (cache_)
    cache_->trim();
}

std::string ParsePool::keyOf(const frontend::ParseJob &job) const {
  return Cache::keyFor("unit " + label_ + frontend::frontendVersion().str() +
                       ir::serialise(environment_) + ir::serialise(job));
}

std::optional<frontend::ParsedFile> ParsePool::loadCurrent(const frontend::ParseJob &job) {
  std::optional<Entry> entry =
      ir::deserialise<Entry>(cache_ ? cache_->load(keyOf(job)).value_or("") : "");
  if (!entry || !checker_.unchanged(entry->inputs))
    return std::nullopt;
  return ir::deserialise<frontend::ParsedFile>(entry->answer);
}

void ParsePool::attachPrefixes(llvm::ArrayRef<Task *> tasks) {
  if (!prefixes_ || !usesPrefixes_ || tasks.empty())
    return;
  progress_.show("precompiling shared headers");
  const auto jobs = llvm::map_to_vector(tasks, [](const Task *task) { return task->job; });
  const std::vector<const frontend::Prefix *> found = prefixes_->provide(jobs, limits_);
  for (const auto [task, prefix] : llvm::zip_equal(tasks, found))
    task->prefix = prefix->links.empty() ? nullptr : prefix;
}

/// Parses one file, in a worker process. Returns "+" and the serialised result, or "-" and the
/// reason for the failure.
std::string ParsePool::work(const Task &task) const {
  const frontend::Prefix none;
  frontend::ParsedFile parsed =
      frontend::parse(*task.job, environment_, task.prefix != nullptr ? *task.prefix : none);
  if (!parsed.failure.empty())
    return "-" + parsed.failure;
  Entry entry{.inputs = std::exchange(parsed.inputs, {})};
  entry.answer = ir::serialise(parsed);
  if (cache_)
    cache_->store(keyOf(*task.job), ir::serialise(entry));
  return "+" + entry.answer;
}

void ParsePool::run(llvm::ArrayRef<Task *> tasks) {
  const auto done = [&](std::size_t index, llvm::Expected<std::string> bytes) {
    Task &task = *tasks[index];
    if (!bytes)
      task.result = {.failure = "the parser " + llvm::toString(bytes.takeError())};
    else if (llvm::StringRef answer = *bytes; answer.consume_front("-"))
      task.result = {.failure = answer.str()};
    else
      task.result =
          ir::deserialise<frontend::ParsedFile>(answer.substr(1))
              .value_or(frontend::ParsedFile{.failure = "the parser's answer was cut short"});
    progress_.show("[" + llvm::Twine(++finished_) + "/" + llvm::Twine(started_) + "] " +
                   support::displayPath(task.job->file));
  };
  started_ += tasks.size();
  if (!tasks.empty())
    progress_.show("[" + llvm::Twine(finished_) + "/" + llvm::Twine(started_) + "] parsing");
  runInWorkers(tasks.size(), limits_, [&](std::size_t index) { return work(*tasks[index]); }, done);
}

} // namespace cutidy::tool
