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
  if (llvm::Error error = linter.snapshot([&](auto jobs) { return pool.parse(jobs); }, share)
                              .moveInto(lint->snapshot)) {
    pool.trimCache();
    return error;
  }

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
  statistics.parsed = pool.parsed();
  statistics.fromCache = outcome.coverage.fromCache = pool.cacheHits();
  linter.annotate(lint->snapshot, outcome);
  return lint;
}

} // namespace cutidy::tool
