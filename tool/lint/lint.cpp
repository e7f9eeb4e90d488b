#include "tool/lint/lint.h"

#include "support/wording.h"

namespace cutidy::tool {

llvm::Expected<std::unique_ptr<Lint>> Lint::run(const LintRequest &request,
                                                std::optional<Shard> share) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const Progress progress(!request.quiet);
  progress.show("looking for CUDA code");
  auto lint = std::make_unique<Lint>();
  if (llvm::Error error = Linter::prepare(request).moveInto(lint->linter))
    return error;
  Linter &linter = *lint->linter;
  ParsePool pool = linter.makePool(progress);
  const auto parse = [&](auto jobs) { return pool.parse(jobs); };
  if (llvm::Error error = linter.snapshot(parse, share).moveInto(lint->snapshot)) {
    pool.trimCache();
    return error;
  }
  const unsigned filesParsed = pool.parsed();
  const unsigned filesFromCache = pool.cacheHits();
  linter.addVariants(lint->snapshot, parse);

  progress.show("analysing " + support::counted(lint->snapshot.sources.size(), "file"));
  const Clock::time_point parsed = Clock::now();
  LintOutcome &outcome = lint->outcome;
  outcome = lint->analysed
                .emplace(lint->snapshot, linter.records(), request.jobs, share && share->count > 1)
                .outcome();
  linter.records().save();
  pool.trimCache();

  Statistics &statistics = outcome.statistics;
  statistics.analysing = Clock::now() - parsed;
  statistics.parsing = pool.time();
  statistics.choosing = parsed - start - pool.time();
  statistics.parsed = filesParsed;
  statistics.fromCache = outcome.coverage.fromCache = filesFromCache;
  linter.annotate(lint->snapshot, outcome);
  if (request.stats)
    statistics.countLaunches(*lint->analysed);
  return lint;
}

} // namespace cutidy::tool
